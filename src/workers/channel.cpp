#include "workers/channel.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <set>
#include <system_error>

namespace everypath::workers {
namespace {

struct Header {
  std::uint64_t kind = 0;
  std::uint64_t size = 0;
};

/// A message of one byte, with room for a descriptor.
struct Parcel {
  Parcel() {
    message.msg_iov = &content;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = sizeof control;
  }
  Parcel(const Parcel&) = delete;
  Parcel& operator=(const Parcel&) = delete;

  char byte = 0;
  iovec content{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{};
};

std::set<Channel*>& open_channels() {
  static std::set<Channel*> channels;
  return channels;
}

/// What a system call gives, once no signal cuts it short.
template <typename Call>
ssize_t uninterrupted(Call call) {
  ssize_t count = 0;
  while ((count = call()) < 0 && errno == EINTR) {
  }
  return count;
}

bool read_exactly(int descriptor, char* data, std::size_t size) {
  for (const char* end = data + size; data < end;) {
    const ssize_t count = uninterrupted([&] { return read(descriptor, data, end - data); });
    if (count <= 0) return false;
    data += count;
  }
  return true;
}

}  // namespace

Channel::Channel(int descriptor) : descriptor_(descriptor) { open_channels().insert(this); }

Channel::~Channel() {
  open_channels().erase(this);
  if (descriptor_ >= 0) close(descriptor_);
}

std::pair<std::unique_ptr<Channel>, std::unique_ptr<Channel>> Channel::make_pair() {
  const auto fail = [] {
    throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  };
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail();
  const Channel first(ends[0]);
  const Channel second(ends[1]);
  // It must not stand in for a standard stream that is closed, nor stay open in git.
  const auto moved_up = [&](const Channel& end) {
    const int descriptor = fcntl(end.descriptor_, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (descriptor < 0) fail();
    return std::make_unique<Channel>(descriptor);
  };
  return {moved_up(first), moved_up(second)};
}

void Channel::close_all_others() const {
  for (Channel* channel : open_channels()) {
    if (channel != this && channel->descriptor_ >= 0)
      close(std::exchange(channel->descriptor_, -1));
  }
}

std::string Channel::framed(Kind kind, std::string_view body) {
  const Header header{static_cast<std::uint64_t>(kind), body.size()};
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  bytes += body;
  return bytes;
}

bool Channel::send(Kind kind, std::string_view body) const {
  const std::string bytes = framed(kind, body);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count =
        uninterrupted([&] { return ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL); });
    if (count < 0) return false;
    rest.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::optional<Channel::Message> Channel::receive() const {
  Header header;
  if (!read_exactly(descriptor_, reinterpret_cast<char*>(&header), sizeof header))
    return std::nullopt;
  Message message{static_cast<Kind>(header.kind), std::string(header.size, '\0')};
  if (!read_exactly(descriptor_, message.body.data(), header.size)) return std::nullopt;
  return message;
}

bool Channel::send_channel(const Channel& channel) const {
  Parcel parcel;
  cmsghdr* rights = CMSG_FIRSTHDR(&parcel.message);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof(int));
  std::memcpy(CMSG_DATA(rights), &channel.descriptor_, sizeof(int));
  return uninterrupted([&] { return sendmsg(descriptor_, &parcel.message, MSG_NOSIGNAL); }) > 0;
}

std::unique_ptr<Channel> Channel::receive_channel() const {
  Parcel parcel;
  if (uninterrupted([&] { return recvmsg(descriptor_, &parcel.message, 0); }) <= 0) return nullptr;
  cmsghdr* rights = CMSG_FIRSTHDR(&parcel.message);
  if (!rights) return nullptr;
  int descriptor = -1;
  std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
  return std::make_unique<Channel>(descriptor);
}

}  // namespace everypath::workers
