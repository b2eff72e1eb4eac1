#include "support/subprocess.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace everypath {
namespace {

/// A nameless file. Unlike a pipe it never fills up, so neither process can block the other.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view text = {}) : file_(std::tmpfile(), &std::fclose) {
    const bool written =
        file_ && (text.empty() || std::fwrite(text.data(), text.size(), 1, file_.get()) == 1);
    if (!written || std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::string contents() const {
    std::string text;
    std::array<char, 1 << 16> buffer{};
    while (true) {
      const auto size = pread(descriptor(), buffer.data(), buffer.size(), std::ssize(text));
      if (size <= 0) return text;
      text.append(buffer.data(), static_cast<std::size_t>(size));
    }
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace

std::optional<ProcessResult> run_process(std::vector<std::string> command, std::string_view input) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  const ScratchFile in(input);
  const ScratchFile out;
  const ScratchFile err;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) return std::nullopt;
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
  }

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return ProcessResult{WIFEXITED(status) && WEXITSTATUS(status) == 0, out.contents(),
                       err.contents()};
}

}  // namespace everypath
