// What the files of the module `cycles._core` share. That module is private, and knows a vertex by
// its number. The package in python/cycles/ puts the caller's vertices back, and has the
// docstrings.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "casters.hpp"

namespace cycles::python {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

void bind_boards(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_solving(nb::module_& module);
void bind_strategies(nb::module_& module);
void bind_pictures(nb::module_& module);
void bind_surveys(nb::module_& module);
void bind_theorems(nb::module_& module);

}  // namespace cycles::python
