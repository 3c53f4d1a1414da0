// Unpacks gzip as it is read, so that a small file cannot fill the memory.
#include <zlib.h>

#include "base/source.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

class Gunzip {
 public:
  Gunzip(std::string start, ReadBytes more) : more_(std::move(more)) {
    constexpr int kWithGzipHeader = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
    feed(std::move(start));
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  std::string take(std::size_t size) {
    std::string bytes(size, '\0');
    stream_.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream_.avail_out = static_cast<uInt>(size);
    while (stream_.avail_out > 0) {
      if (stream_.avail_in == 0) feed(more_(size));
      if (at_end_of_member_ && stream_.avail_in == 0) break;
      if (at_end_of_member_) inflateReset(&stream_);
      const int status = inflate(&stream_, Z_NO_FLUSH);
      at_end_of_member_ = status == Z_STREAM_END;
      if (status != Z_OK && !at_end_of_member_)
        throw InputError("the gzip data is damaged or cut short");
    }
    bytes.resize(size - stream_.avail_out);
    return bytes;
  }

 private:
  void feed(std::string packed) {
    packed_ = std::move(packed);
    stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
    stream_.avail_in = static_cast<uInt>(packed_.size());
  }

  z_stream stream_{};
  ReadBytes more_;
  std::string packed_;
  bool at_end_of_member_ = false;
};

}  // namespace

ReadBytes gunzip(std::string start, ReadBytes more) {
  return std::bind_front(&Gunzip::take,
                         std::make_shared<Gunzip>(std::move(start), std::move(more)));
}

}  // namespace cycles::detail
