// What each back end provides for the table of classes. The cpu back end's are in cpu/glue.cpp and
// cpu/table.cpp, and the files of those names in cuda/ are compiled for both of the others.
#pragma once

#include <memory>

#include "methods/blocks/gluing.hpp"
#include "methods/blocks/table.hpp"
#include "solver/context.hpp"

namespace cycles::detail {

namespace cpu {
std::unique_ptr<Gluer> make_gluer(MemoryBudget& memory);
TableValues fill_table(const Table& table, bool digests, Context& context);
}  // namespace cpu

// These throw DeviceFull if the work does not fit the device's memory.
namespace thrust_host {
std::unique_ptr<Gluer> make_gluer(Context& context);
TableValues fill_table(const Table& table, bool digests, Context& context);
}  // namespace thrust_host

namespace cuda {
std::unique_ptr<Gluer> make_gluer(Context& context);
TableValues fill_table(const Table& table, bool digests, Context& context);
}  // namespace cuda

}  // namespace cycles::detail
