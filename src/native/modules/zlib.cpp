#include "native/modules/modules.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "model/sequences/sequence.h"
#include "native/arguments.h"

// A `z_stream` cannot be shared by paths that fork. So the prelude keeps all that a stream was fed,
// and each call here runs it again from its start.
namespace everypath {
namespace {

const Bytef* bytes_in(const std::string& data) {
  return reinterpret_cast<const Bytef*>(data.data());
}

int c_int(Step& step, const Value& number) { return static_cast<int>(machine_int(step, number)); }

template <uLong (*checksum)(uLong, const Bytef*, z_size_t)>
Value constant_checksum(Step& step, Arguments arguments) {
  const std::string data = octets_of(step, arguments[0]);
  const auto start = static_cast<uLong>(machine_int(step, arguments[1]));
  return Int(checksum(start, bytes_in(data), data.size()));
}

/// Runs `process` over `data` until it has nothing more to write, and gives its last status.
int pump(Step& step, z_stream& stream, const std::string& data, std::string& output,
         FunctionRef<int()> process) {
  constexpr uInt kChunk = 1U << 16;
  stream.next_in = bytes_in(data);
  stream.avail_in = static_cast<uInt>(data.size());
  int status = Z_OK;
  do {
    const std::size_t written = output.size();
    step.budget().check();
    step.budget().reserve(static_cast<double>((written + kChunk) * sizeof(Value)));
    output.resize(written + kChunk);
    stream.next_out = reinterpret_cast<Bytef*>(output.data() + written);
    stream.avail_out = kChunk;
    status = process();
    output.resize(output.size() - stream.avail_out);
  } while (stream.avail_out == 0 && (status == Z_OK || status == Z_BUF_ERROR));
  return status;
}

using StreamCloser = std::unique_ptr<z_stream, int (*)(z_stream*)>;

Value constant_deflate(Step& step, Arguments arguments) {
  std::vector<int> settings;
  for (const Value& each : items_of(step, arguments[0]).enumerate(step)) {
    settings.push_back(c_int(step, each));
  }
  z_stream stream{};
  int status = deflateInit2(&stream, settings.at(0), settings.at(1), settings.at(2), settings.at(3),
                            settings.at(4));
  const StreamCloser closer(&stream, deflateEnd);
  const std::string dictionary = octets_of(step, arguments[1]);
  if (status == Z_OK && !dictionary.empty()) {
    status =
        deflateSetDictionary(&stream, bytes_in(dictionary), static_cast<uInt>(dictionary.size()));
  }
  std::string output;
  for (const Value& call : items_of(step, arguments[2]).enumerate(step)) {
    if (status == Z_STREAM_ERROR) break;
    const std::vector<Value> parts = items_of(step, call).enumerate(step);
    const int flush = c_int(step, parts.at(1));
    output.clear();
    status = pump(step, stream, octets_of(step, parts.at(0)), output,
                  [&] { return deflate(&stream, flush); });
  }
  return make_tuple({Int(status), make_bytes(output)});
}

Value constant_inflate(Step& step, Arguments arguments) {
  const int window = c_int(step, arguments[0]);
  const std::string dictionary = octets_of(step, arguments[1]);
  const std::string data = octets_of(step, arguments[2]);
  z_stream stream{};
  int status = inflateInit2(&stream, window);
  const StreamCloser closer(&stream, inflateEnd);
  const auto use_dictionary = [&] {
    return inflateSetDictionary(&stream, bytes_in(dictionary),
                                static_cast<uInt>(dictionary.size()));
  };
  if (status == Z_OK && window < 0 && !dictionary.empty()) status = use_dictionary();
  std::string output;
  if (status == Z_OK) {
    status = pump(step, stream, data, output, [&] {
      const int first = inflate(&stream, Z_SYNC_FLUSH);
      if (first != Z_NEED_DICT || dictionary.empty()) return first;
      const int set = use_dictionary();
      return set == Z_OK ? inflate(&stream, Z_SYNC_FLUSH) : set;
    });
  }
  return make_tuple({Int(status), make_bytes(output), Int(stream.avail_in),
                     make_str(stream.msg != nullptr ? stream.msg : "")});
}

constexpr std::array kZlibIntrinsics{
    Native{"constant_crc32", constant_checksum<crc32_z>, 2, 2},
    Native{"constant_adler32", constant_checksum<adler32_z>, 2, 2},
    Native{"constant_deflate", constant_deflate, 3, 3},
    Native{"constant_inflate", constant_inflate, 3, 3},
};

}  // namespace

Natives zlib_intrinsics() { return kZlibIntrinsics; }

}  // namespace everypath
