#include "saving/ranks/communicator.hpp"

#include "cycles/errors.hpp"
#include "methods/placement.hpp"
#include "methods/run_store.hpp"

namespace cycles::detail {
namespace {

enum Fault : std::uint8_t {
  kNoFault,
  kBadInput,
  kOverLimit,
  kStopped,
  kDamaged,
  kDeviceFull,
  kDeviceFailed,
  kOther
};

/// Carries another rank's error out to together(), past every handler on the way.
struct PeerFailed {
  u64 fault;
  std::string message;
};

/// Of the exception being handled.
std::pair<Fault, std::string> present_fault() {
  try {
    throw;
  } catch (const InputError& error) {
    return {kBadInput, error.what()};
  } catch (const DeviceFull& error) {
    return {kDeviceFull, error.what()};
  } catch (const DeviceFailed& error) {
    return {kDeviceFailed, error.what()};
  } catch (const LimitError& error) {
    return {kOverLimit, error.what()};
  } catch (const std::bad_alloc&) {
    return {kOverLimit, "the system gives no more memory"};
  } catch (const Stopped& error) {
    return {kStopped, error.what()};
  } catch (const Damaged& error) {
    return {kDamaged, error.what()};
  } catch (const std::exception& error) {
    return {kOther, error.what()};
  }
}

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

void Communicator::tell_failure() {
  const auto [fault, message] = present_fault();
  const std::vector<Head> heads = swap_heads(std::vector(size_, Head{fault, message.size()}));
  const auto first = std::ranges::find_if(heads, &Head::fault);
  copy_text(static_cast<unsigned>(first - heads.begin()), first->number, message);
}

void Communicator::together(const std::function<void()>& work) {
  try {
    work();
    any(false);
  } catch (const PeerFailed& failed) {
    if (failed.fault == kBadInput) throw InputError(failed.message);
    if (failed.fault == kOverLimit) throw LimitError(failed.message);
    if (failed.fault == kStopped) throw Stopped(failed.message);
    if (failed.fault == kDamaged) throw Damaged(failed.message);
    if (failed.fault == kDeviceFull) throw DeviceFull(failed.message);
    if (failed.fault == kDeviceFailed) throw DeviceFailed(failed.message);
    throw std::runtime_error(failed.message);
  } catch (const std::exception&) {
    tell_failure();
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
