#include "cli/cache/build_identity.h"

#if __has_include(<link.h>)

#include <fmt/format.h>
#include <link.h>
#include <sys/stat.h>

#include <cstring>
#include <span>
#include <string_view>

#include "environment/digest.h"
#include "solver/z3/library_file.h"

namespace everypath::cli {
namespace {

/// The hash of its contents that the linker has left in a file's notes, or nothing.
std::string_view build_id_in(std::string_view notes, std::size_t alignment) {
  const auto padded = [&](std::size_t size) {
    return (size + alignment - 1) / alignment * alignment;
  };
  for (ElfW(Nhdr) note{}; notes.size() >= sizeof note;) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t start = padded(sizeof note + note.n_namesz);
    const std::size_t end = padded(start + note.n_descsz);
    if (end > notes.size()) break;
    if (note.n_type == NT_GNU_BUILD_ID) return notes.substr(start, note.n_descsz);
    notes.remove_prefix(end);
  }
  return {};
}

std::string identity_of_file(const char* path) {
  struct stat file{};
  stat(path, &file);
  return fmt::format("{} {}.{}", file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

std::string identity_of_object(const dl_phdr_info& object) {
  for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    const auto* notes = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
    const std::string_view id = build_id_in({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
    if (!id.empty()) return std::string(id);
  }
  return identity_of_file(*object.dlpi_name == '\0' ? "/proc/self/exe" : object.dlpi_name);
}

}  // namespace

std::string build_identity() {
  std::string identities = identity_of_file(z3_library_file());  // only workers load it
  const auto add = [](dl_phdr_info* object, std::size_t /*size*/, void* all) {
    // The kernel's own part has no file, and changes no result.
    const std::string_view name = object->dlpi_name;
    if (name.empty() || name.find('/') != std::string_view::npos)
      *static_cast<std::string*>(all) += identity_of_object(*object);
    return 0;
  };
  dl_iterate_phdr(add, &identities);
  return environment::digest_of(identities);
}

}  // namespace everypath::cli

#else

std::string everypath::cli::build_identity() { return ""; }

#endif
