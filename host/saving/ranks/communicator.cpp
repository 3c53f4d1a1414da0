#include "saving/ranks/communicator.hpp"

#include "methods/placement.hpp"
#include "methods/run_store.hpp"

namespace cycles::detail {
namespace {

/// The kinds of error that keep their type on the way to another rank. A subclass comes before its
/// base.
using ErrorKinds = std::tuple<InputError, DeviceFull, DeviceFailed, LimitError, Stopped, Damaged,
                              std::runtime_error>;
constexpr u64 kNoFault = 0;

/// A fault is one more than the place of an error's kind in that list.
template <std::size_t kPlace = 0>
u64 fault_of(const std::exception& error) {
  if constexpr (kPlace + 1 < std::tuple_size_v<ErrorKinds>) {
    if (dynamic_cast<const std::tuple_element_t<kPlace, ErrorKinds>*>(&error) == nullptr)
      return fault_of<kPlace + 1>(error);
  }
  return kPlace + 1;
}

template <std::size_t kPlace = 0>
[[noreturn]] void throw_fault(u64 fault, const std::string& message) {
  if constexpr (kPlace + 1 < std::tuple_size_v<ErrorKinds>) {
    if (fault != kPlace + 1) throw_fault<kPlace + 1>(fault, message);
  }
  throw std::tuple_element_t<kPlace, ErrorKinds>(message);
}

/// Carries another rank's error out to together(), past every handler on the way.
struct PeerFailed {
  u64 fault;
  std::string message;
};

}  // namespace

/// After a fault, the number is the length of its message.
struct Communicator::Head {
  u64 fault;
  u64 number;
};

std::vector<Communicator::Head> Communicator::swap_heads(const std::vector<Head>& out) {
  std::vector<Head> in(size_);
  std::vector<std::span<const std::byte>> from;
  std::vector<std::span<std::byte>> to;
  for (unsigned rank = 0; rank < size_; ++rank) {
    from.push_back(std::as_bytes(std::span(&out[rank], 1)));
    to.push_back(std::as_writable_bytes(std::span(&in[rank], 1)));
  }
  ranks_.exchange(from, to);
  return in;
}

std::string Communicator::copy_text(unsigned from, u64 size, std::string text) {
  std::string copy(size, ' ');
  if (rank_ != from) text.clear();
  std::vector<std::span<std::byte>> in(size_);
  in[from] = std::as_writable_bytes(std::span(copy));
  ranks_.exchange(std::vector(size_, std::as_bytes(std::span(text))), in);
  return copy;
}

std::vector<u64> Communicator::swap_numbers(std::span<const u64> numbers) {
  std::vector<Head> out;
  for (const u64 number : numbers) out.push_back({kNoFault, number});
  std::vector<u64> received;
  for (const auto [fault, number] : swap_heads(out)) {
    const auto from = static_cast<unsigned>(received.size());
    if (fault != kNoFault)
      throw PeerFailed{fault,
                       "on rank " + std::to_string(from) + ": " + copy_text(from, number, {})};
    received.push_back(number);
  }
  return received;
}

void Communicator::tell_failure(const std::exception& error) {
  const std::string message = error.what();
  const std::vector<Head> heads =
      swap_heads(std::vector(size_, Head{fault_of(error), message.size()}));
  const auto first = std::ranges::find_if(heads, &Head::fault);
  copy_text(static_cast<unsigned>(first - heads.begin()), first->number, message);
}

void Communicator::together(const std::function<void()>& work) {
  try {
    work();
    any(false);
  } catch (const PeerFailed& failed) {
    throw_fault(failed.fault, failed.message);
  } catch (const std::bad_alloc&) {
    tell_failure(LimitError("the system gives no more memory"));
    throw;
  } catch (const std::exception& error) {
    tell_failure(error);
    throw;
  }
}

void Communicator::exchange(std::span<const std::span<const std::byte>> out,
                            std::span<const std::span<std::byte>> in) {
  any(false);
  ranks_.exchange(out, in);
  for (unsigned rank = 0; rank < size_; ++rank) bytes_sent_ += rank == rank_ ? 0 : out[rank].size();
}

std::string Communicator::broadcast(std::string text) {
  const u64 size = gather_numbers(text.size())[0];
  return copy_text(0, size, std::move(text));
}

}  // namespace cycles::detail
