#include "workers/last_words.h"

#include <sys/socket.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <string>

#include "workers/channel.h"

namespace everypath::workers {
namespace {

// A signal handler can reach nothing but globals.
std::array<char, std::size_t{16} << 10> last_words;
std::atomic<std::size_t> size_of_last_words = 0;

}  // namespace

bool add_last_words(std::string_view report) {
  const std::string bytes = Channel::framed(Channel::Kind::kReport, report);
  if (bytes.size() > last_words.size() - size_of_last_words) return false;
  size_of_last_words += bytes.copy(last_words.data() + size_of_last_words, bytes.size());
  return true;
}

void forget_last_words() { size_of_last_words = 0; }

void say_last_words(int socket) {
  if (const std::size_t size = size_of_last_words.exchange(0))
    send(socket, last_words.data(), size, MSG_NOSIGNAL);
}

}  // namespace everypath::workers
