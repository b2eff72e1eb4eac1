#include "report/pytest/imports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <tuple>
#include <vector>

#include "report/pytest/import_roots.h"
#include "report/pytest/python_text.h"

namespace everypath::report {
namespace {

namespace fs = std::filesystem;

/// Modules that may be loaded before the tests are, so that `import` would not find the user's.
constexpr std::string_view kOccupiedModuleNames =
    " abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb"
    " binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop"
    " collections colorsys compileall concurrent configparser conftest contextlib contextvars copy"
    " copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils"
    " doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch"
    " fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip"
    " hashlib heapq hmac html http idlelib imaplib imghdr imp importlib iniconfig inspect io"
    " ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap"
    " marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt"
    " ntpath nturl2path numbers opcode operator optparse os ossaudiodev packaging pathlib pdb"
    " pickle pickletools pipes pkgutil platform plistlib pluggy poplib posix posixpath pprint"
    " profile pstats pty pwd py py_compile pyclbr pydoc pydoc_data pyexpat pygments pytest queue"
    " quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors"
    " shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3"
    " sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess"
    " sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap"
    " this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty"
    " turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave"
    " weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib"
    " zoneinfo"
    " __main__ ";

constexpr std::string_view kLoader = R"(
def load(name, path):
    """Imports a file that an import statement cannot name."""
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


)";

/// isort's order: constants, classes, then the rest.
auto import_order(const std::string& name) {
  const auto is_lower = [](unsigned char c) { return std::islower(c) != 0; };
  const bool is_capital = std::isupper(static_cast<unsigned char>(name.front())) != 0;
  const bool is_constant = is_capital && name.size() > 1 && std::ranges::none_of(name, is_lower);
  std::string folded = name;
  std::ranges::transform(name, folded.begin(), [](unsigned char c) { return std::tolower(c); });
  return std::tuple(!is_constant, !is_capital, folded);
}

std::string from_import(const std::string& module,
                        const std::map<std::string, std::string>& aliases) {
  std::vector<std::string> plain;
  std::string renamed;
  for (const auto& [name, alias] : aliases) {
    if (name == alias) {
      plain.push_back(name);
    } else {
      renamed += fmt::format("from {} import {} as {}\n", module, name, alias);
    }
  }
  if (plain.empty()) return renamed;
  std::ranges::sort(plain, {}, import_order);
  const std::string start = fmt::format("from {} import ", module);
  const std::string line = fmt::format("{}{}\n", start, fmt::join(plain, ", "));
  return (line.size() <= kPythonColumns + 1 ? line : bracketed(start + "(", plain, ")", 0)) +
         renamed;
}

}  // namespace

Imports::Imports(const fs::path& folder, const std::vector<std::string>& neighbours)
    : folder_(fs::weakly_canonical(fs::absolute(folder))),
      taken_{"Path", "importlib", "list", "load", "pytest", "repr", "str", "sys"} {
  for (const std::string& neighbour : neighbours) {
    const fs::path path = fs::absolute(neighbour);
    const fs::path file = fs::weakly_canonical(path.parent_path()) / path.filename();
    const fs::path root = import_root(file.parent_path());
    const fs::path inside = file.lexically_relative(root).replace_extension();
    neighbours_.insert(root / *inside.begin());
  }
}

std::string Imports::claim(const std::string& preferred) {
  std::string name = preferred;
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = fmt::format("{}_{}", preferred, number);
  }
  return name;
}

std::string Imports::from_library(const std::string& module, const std::string& name,
                                  const std::string& preferred) {
  std::string& alias = library_[module][name];
  if (module == "pathlib" && name == "Path") alias = name;  // which is kept free for it
  if (alias.empty())
    alias = claim(!preferred.empty() ? preferred
                  : name.empty()     ? module.substr(module.rfind('.') + 1)
                                     : name);
  return alias;
}

std::string Imports::from_file(const std::string& file, const std::string& name) {
  const fs::path path = fs::absolute(file);
  UserModule& module = module_of(fs::weakly_canonical(path.parent_path()) / path.filename());
  if (!module.loaded_as.empty()) return module.loaded_as + "." + name;
  std::string& alias = module.aliases[name];
  // pytest would take these for tests or hooks of the file that imports them.
  const bool is_collected = name.starts_with("test") || name.starts_with("Test") ||
                            name.starts_with("setup") || name.starts_with("teardown");
  if (alias.empty()) alias = claim(is_collected ? "_" + name : name);
  return alias;
}

std::string Imports::module_in(const std::string& file) {
  const fs::path path = fs::absolute(file);
  UserModule& module = module_of(fs::weakly_canonical(path.parent_path()) / path.filename());
  if (!module.loaded_as.empty()) return module.loaded_as;
  // `import a.b as b` would give the function `b` that the package has taken from it.
  if (module.held_as.empty()) {
    module.held_as =
        claim(module.dotted_name.substr(module.dotted_name.rfind('.') + 1) + "_module");
    from_library("importlib", "import_module");
  }
  return module.held_as;
}

std::string Imports::collector() {
  if (collector_.empty()) collector_ = claim("collected");
  return collector_;
}

Imports::UserModule& Imports::module_of(const fs::path& file) {
  if (user_modules_.contains(file)) return user_modules_.at(file);
  const ImportRoots roots = import_roots_of(file);
  other_roots_.insert(roots.others.begin(), roots.others.end());
  UserModule module{.root = roots.own};
  fs::path inside = file.lexically_relative(module.root).replace_extension();
  if (inside.filename() == "__init__") inside = inside.parent_path();
  bool is_nameable = file.extension() == ".py";
  for (const fs::path& part : inside) {
    module.dotted_name += (module.dotted_name.empty() ? "" : ".") + part.string();
    is_nameable = is_nameable && is_identifier(part.string());
  }
  const auto top_of = [](const UserModule& any) {
    return any.dotted_name.substr(0, any.dotted_name.find('.'));
  };
  const bool is_occupied =
      (!holds_installed_packages(module.root) &&
       kOccupiedModuleNames.find(" " + top_of(module) + " ") != std::string_view::npos) ||
      std::ranges::any_of(user_modules_, [&](const auto& other) {
        return top_of(other.second) == top_of(module) && other.second.root != module.root;
      });
  const bool has_namesake = std::ranges::any_of(neighbours_, [&](const fs::path& other) {
    return other.filename().string() == top_of(module) && other.parent_path() != module.root;
  });
  if (!is_nameable || is_occupied || has_namesake) {
    const std::string name = snake_case(file.stem().string()) + "_module";
    module.loaded_as = claim(is_identifier(name) ? name : "subject");
  }
  return user_modules_[file] = module;
}

std::string Imports::path_expression(const fs::path& path) const {
  std::string text = "Path(__file__).resolve().parent";
  for (const fs::path& part : path.lexically_relative(folder_)) {
    if (part != ".") text += part == ".." ? ".parent" : " / " + python_string(part.string());
  }
  return text;
}

std::set<fs::path> Imports::missing_roots() const {
  std::set<fs::path> roots;
  for (const auto& [file, module] : user_modules_) roots.insert(module.root);
  roots.erase(import_root(folder_));  // pytest adds this one itself
  std::erase_if(roots, holds_installed_packages);
  return roots;
}

std::string Imports::library_imports(bool edits_path, bool loads_files) const {
  std::set<std::string> plain;
  std::map<std::string, Aliases> from;
  if (loads_files) plain.insert("importlib.util");
  if (edits_path || loads_files) {
    plain.insert("sys");
    from["pathlib"]["Path"] = "Path";
  }
  for (const auto& [module, aliases] : library_) {
    for (const auto& [name, alias] : aliases) {
      if (!name.empty()) {
        from[module][name] = alias;
      } else {
        plain.insert(module == alias ? module : fmt::format("{} as {}", module, alias));
      }
    }
  }
  std::string text;
  for (const std::string& module : plain) text += fmt::format("import {}\n", module);
  for (const auto& [module, aliases] : from) text += from_import(module, aliases);
  return text;
}

std::string Imports::loaded_modules() const {
  std::string text;
  for (const auto& [file, module] : user_modules_) {
    if (module.loaded_as.empty()) continue;
    // Under the name of its package, its relative imports work.
    const std::string package = module.dotted_name.substr(0, module.dotted_name.rfind('.') + 1);
    text += bracketed(module.loaded_as + " = load(",
                      {python_string(package + module.loaded_as), path_expression(file)}, ")", 0);
  }
  return text;
}

std::string Imports::text() const {
  const std::set<fs::path> roots = missing_roots();
  const std::string loads = loaded_modules();
  std::string path_edits;
  for (const fs::path& root : roots) {
    path_edits += fmt::format("sys.path.insert(0, str({}))\n", path_expression(root));
  }
  // At the end, they hide no library.
  for (const fs::path& root : other_roots_) {
    if (!roots.contains(root) && root != import_root(folder_))
      path_edits += fmt::format("sys.path.append(str({}))\n", path_expression(root));
  }
  std::map<std::string, std::string> sorted_imports;
  for (const auto& [file, module] : user_modules_) {
    sorted_imports[module.dotted_name] += from_import(module.dotted_name, module.aliases);
  }
  std::string user_imports;
  for (const auto& [name, statements] : sorted_imports) user_imports += statements;

  // Whether a linter takes the user's module for a third party's depends on where it is run.
  if (uses_pytest_ && path_edits.empty() && !user_imports.empty()) {
    user_imports.insert(0, "# isort: split\n");
  }

  std::string held;
  for (const auto& [file, module] : user_modules_) {
    if (module.held_as.empty()) continue;
    held +=
        fmt::format("{} = {}({})\n", module.held_as, library_.at("importlib").at("import_module"),
                    python_string(module.dotted_name));
  }
  const std::string collector =
      collector_.empty()
          ? ""
          : fmt::format("\nasync def {}(items):\n    return [item async for item in items]\n",
                        collector_);

  std::string text;
  for (const std::string& block :
       {library_imports(!path_edits.empty(), !loads.empty()),
        std::string(uses_pytest_ ? "import pytest\n" : ""), path_edits, user_imports,
        loads.empty() ? "" : std::string(kLoader) + loads, held, collector}) {
    if (!block.empty()) text += "\n" + block;
  }
  return text;
}

}  // namespace everypath::report
