// The blocks method on a device. The build compiles this file twice: with nvcc for `cuda`, and as
// plain C++ for `thrust-host`.
#include "block_backward.hpp"
#include "block_streamed.hpp"
#include "forward.hpp"

namespace cycles::detail::CYCLES_BACKEND {

template std::unique_ptr<ForwardPass<u64>> make_forward(const Half<u64>&, Context&);
template std::unique_ptr<ForwardPass<u128>> make_forward(const Half<u128>&, Context&);
template std::unique_ptr<BackwardPass<u64, Unit>> make_backward(const Half<u64>&,
                                                                const BlockTables&, Context&);
template std::unique_ptr<BackwardPass<u128, Unit>> make_backward(const Half<u128>&,
                                                                 const BlockTables&, Context&);
template std::unique_ptr<StreamPass<u64>> make_streamed(const Half<u64>&, const BlockTables&,
                                                        Context&);
template std::unique_ptr<StreamPass<u128>> make_streamed(const Half<u128>&, const BlockTables&,
                                                         Context&);

}  // namespace cycles::detail::CYCLES_BACKEND
