// The module itself, and how the library's errors reach Python.
#include <system_error>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "binding.hpp"
#include "cycles/devices.hpp"
#include "cycles/errors.hpp"

namespace cycles::python {
namespace {

/// An option in a message, as a Python caller would write it.
std::string keyword_for(std::string_view option, std::string_view value) {
  if (option == "all_embeddings") return "`cycles.boards(..., all_embeddings=True)`";
  if (option == "from") return "`least`";
  if (value.empty()) return fmt::format("`{}`", option);
  if (option == "outer") return "`outer=[u, v, w]`";
  const bool is_number = option == "edges" || option == "depth";
  return fmt::format("`{0}={1}{2}{1}`", option, is_number ? "" : "\"", value);
}

/// A message may quote a file name that is not UTF-8.
nb::object message_of(const std::exception& error) {
  return nb::bytes(error.what()).attr("decode")("utf-8", "replace");
}

void raise_as(const char* kind, const std::exception& error) {
  const nb::object type = nb::module_::import_("cycles._errors").attr(kind);
  PyErr_SetObject(type.ptr(), message_of(error).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as("InputError", error);
  } catch (const LimitError& error) {
    raise_as("LimitError", error);
  } catch (const Stopped& error) {
    raise_as("Stopped", error);
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  } catch (const std::runtime_error& error) {
    raise_as("CheckError", error);
  }
}

template <class Enum>
nb::object literal_of() {
  const nb::tuple names(nb::cast(std::vector(kNames<Enum>.begin(), kNames<Enum>.end())));
  return nb::module_::import_("typing").attr("Literal")[names];
}

/// The package checks its keywords by the library's own lists.
void bind_choices_and_limits(nb::module_& module) {
#define CYCLES_LITERAL(Enum, type) module.attr(type) = literal_of<Enum>();
  CYCLES_FOR_EACH_CHOICE(CYCLES_LITERAL)
#undef CYCLES_LITERAL
  module.def("limits", [] {
    std::map<std::string_view, std::pair<double, double>> ranges;
    for (const auto& [option, least, most] : detail::kLimits) ranges[option] = {least, most};
    return ranges;
  });
}

}  // namespace
}  // namespace cycles::python

NB_MODULE(_core, module) {
  using namespace cycles;
  using namespace cycles::python;
  detail::name_options_with(keyword_for);
  nb::register_exception_translator(translate);

  module.def("version", version);
  module.def(
      "gpu_status", [] { return std::pair(gpu_status().usable, gpu_status().description); },
      WithoutGil());
  bind_choices_and_limits(module);
  bind_boards(module);
  bind_jobs(module);
  bind_solving(module);
  bind_strategies(module);
  bind_pictures(module);
  bind_surveys(module);
  bind_theorems(module);
}
