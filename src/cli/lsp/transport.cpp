#include "cli/lsp/transport.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <string_view>
#include <utility>

#include "cli/io/files.h"

namespace everypath::cli::lsp {
namespace {

constexpr std::size_t kLongestMessage = std::size_t{64} << 20;
constexpr std::size_t kLongestHeader = std::size_t{64} << 10;
constexpr std::string_view kEndOfHeader = "\r\n\r\n";

/// What precedes the field may be the rest of a broken message.
std::optional<std::size_t> length_in(std::string header) {
  constexpr std::string_view kField = "content-length:";
  for (char& letter : header)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const std::size_t field = header.rfind(kField);
  if (field == std::string::npos) return std::nullopt;
  const std::size_t digits =
      std::min(header.find_first_not_of(" \t", field + kField.size()), header.size());
  std::size_t length = 0;
  const char* last = header.data() + header.size();
  const auto [end, error] = std::from_chars(header.data() + digits, last, length);
  const bool is_number = error == std::errc() && (end == last || *end == '\r' || *end == ' ');
  return is_number ? std::optional(length) : std::nullopt;
}

}  // namespace

bool Transport::receive() {
  std::array<char, 1 << 16> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count > 0) buffer_.append(bytes.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

bool Transport::read_header() {
  const std::size_t skipped = std::min(refused_bytes_, buffer_.size());
  buffer_.erase(0, skipped);
  refused_bytes_ -= skipped;
  const std::size_t end = buffer_.find(kEndOfHeader);
  if (end == std::string::npos) {
    if (buffer_.size() <= 2 * kLongestHeader) return false;
    buffer_.erase(0, buffer_.size() - kLongestHeader);
    throw ProtocolError(ProtocolError::kParse, "a header of over 64 KiB is passed over");
  }
  const std::optional<std::size_t> length = length_in(buffer_.substr(0, end));
  buffer_.erase(0, end + kEndOfHeader.size());
  if (!length) throw ProtocolError(ProtocolError::kParse, "a header has no valid Content-Length");
  if (*length > kLongestMessage) {
    refused_bytes_ = *length;
    throw ProtocolError(ProtocolError::kInvalidRequest, "a message of over 64 MiB is passed over");
  }
  length_ = length;
  return true;
}

std::optional<Json> Transport::next() {
  if ((!length_ && !read_header()) || buffer_.size() < *length_) return std::nullopt;
  const std::string body = buffer_.substr(0, *length_);
  buffer_.erase(0, *std::exchange(length_, std::nullopt));
  try {
    return std::make_optional(Json::parse(body));
  } catch (const Json::exception& error) {
    throw ProtocolError(ProtocolError::kParse,
                        fmt::format("a message is no JSON: {}", error.what()));
  }
}

void Transport::send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = report::serialized(message, -1);
  // If the client has gone, the end of the input says so.
  write_all(STDOUT_FILENO, fmt::format("Content-Length: {}{}{}", body.size(), kEndOfHeader, body));
}

}  // namespace everypath::cli::lsp
