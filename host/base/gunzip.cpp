#include "base/gunzip.hpp"

#include <zlib.h>

#include "cycles/errors.hpp"

namespace cycles::detail {

Gunzip::Gunzip(std::string start, std::function<std::string()> more)
    : stream_(std::make_unique<z_stream>()), more_(std::move(more)) {
  constexpr int kWithGzipHeader = 16;
  if (inflateInit2(stream_.get(), MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
  feed(std::move(start));
}

Gunzip::~Gunzip() { inflateEnd(stream_.get()); }

void Gunzip::feed(std::string packed) {
  packed_ = std::move(packed);
  stream_->next_in = reinterpret_cast<Bytef*>(packed_.data());
  stream_->avail_in = static_cast<uInt>(packed_.size());
}

std::string Gunzip::take(std::size_t size) {
  std::string bytes(size, '\0');
  stream_->next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream_->avail_out = static_cast<uInt>(size);
  while (stream_->avail_out > 0) {
    if (stream_->avail_in == 0) feed(more_());
    if (at_end_of_member_ && stream_->avail_in == 0) break;
    if (at_end_of_member_) inflateReset(stream_.get());
    const int status = inflate(stream_.get(), Z_NO_FLUSH);
    at_end_of_member_ = status == Z_STREAM_END;
    if (status != Z_OK && !at_end_of_member_)
      throw InputError("the gzip data is damaged or cut short");
  }
  bytes.resize(size - stream_->avail_out);
  return bytes;
}

}  // namespace cycles::detail
