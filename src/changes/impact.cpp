#include "changes/impact.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <list>
#include <set>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "changes/units.h"
#include "support/ranges.h"
#include "syntax/tokens/characters.h"

namespace everypath::changes {
namespace {

/// Spreads a change from unit to unit. It parses only the files that have a word of it.
class Spread {
 public:
  explicit Spread(PythonVersion python) : python_(python) {}

  void add_module(const File& file) { modules_.insert(module_of(file.path)); }

  void add_unchanged(const File& file) { unread_.push_back(&file); }

  void add_changed(const File& file, bool is_all_new) {
    std::optional<Outline> now = outline_of(file.path, file.now, python_);
    const Outline before =
        outline_of(file.path, file.before.value_or(""), python_).value_or(Outline());
    touched_files_[file.path].is_whole = !now;
    const Outline& outline = take_in(file, std::move(now).value_or(Outline()));
    // A name that a star brings in, or used to, may now mean something else.
    is_all_new =
        is_all_new || outline.starred != before.starred || outline.sweeping != before.sweeping;
    std::multiset<std::string_view> earlier;
    std::multimap<std::string_view, const Unit*> namesakes;
    for (const Unit& unit : before.units) {
      earlier.insert(unit.identity);
      namesakes.emplace(unit.name, &unit);
    }
    for (const Unit& unit : outline.units) {
      if (!is_all_new && !earlier.extract(unit.identity).empty()) continue;
      mark({&file, &unit}, "");
      passed_on_.insert(&unit);
      begin_at(unit, file);
      const auto [first, last] = namesakes.equal_range(unit.name);
      const auto has_lost_a_default = [&](const auto& old) {
        return !std::ranges::includes(unit.defaults, old.second->defaults);
      };
      if (unit.line != 0 && std::any_of(first, last, has_lost_a_default))
        touched_files_[file.path].functions[unit.line].reaches_defaults = true;
    }
    for (const Unit& unit : before.units) {
      if (earlier.contains(unit.identity)) begin_at(unit, file);
    }
  }

  void add_data_file(const std::filesystem::path& path) {
    touch(Symbol{Symbol::Kind::kDataFile, path.filename()}, path.filename());
  }

  std::map<std::string, TouchedFile> finish() {
    do {
      while (!waiting_.empty()) {
        const Symbol symbol = std::move(waiting_.front());
        waiting_.pop_front();
        spread(symbol);
      }
    } while (read_more() || reach_hidden_callers());
    for (const auto& [file, unit] : touched_units_) {
      const auto is_touched = [&](const Symbol& symbol) { return causes_.contains(symbol); };
      if (std::ranges::any_of(unit->uses_of_defaults, is_touched))
        touched_files_[file->path].functions[unit->line].reaches_defaults = true;
    }
    return std::move(touched_files_);
  }

 private:
  using PlacedUnit = std::pair<const File*, const Unit*>;

  const Outline& take_in(const File& file, Outline parsed) {
    const Outline& outline = outlines_.emplace_back(std::move(parsed));
    for (const std::string& module : outline.starred)
      starring_.emplace(module, module_of(file.path));
    for (const auto& [origin, name] : outline.renamed) {
      if (!modules_.contains(origin)) continue;
      starring_.emplace(origin, name);
      modules_.insert(name);
    }
    held_.insert(outline.held.begin(), outline.held.end());
    classes_.insert(outline.classes.begin(), outline.classes.end());
    for (const auto& [type, base] : outline.bases) relatives_.insert({{type, base}, {base, type}});
    for (const Unit& unit : outline.units) {
      for (const Symbol& symbol : unit.uses) users_.emplace(symbol, PlacedUnit(&file, &unit));
      if (unit.line != 0)
        functions_.emplace(unit.name.substr(unit.name.find_last_of('.') + 1), &unit);
    }
    return outline;
  }

  /// For a unit that is new, edited or gone.
  void begin_at(const Unit& unit, const File& file) {
    const std::string cause =
        unit.name.empty() ? std::filesystem::path(file.path).filename().string() : unit.name;
    pass_on(unit, cause);
    touch_all(unit.initializes, cause);
    touch_all(unit.calls, cause);
  }

  void pass_on(const Unit& unit, const std::string& cause) {
    touch_all(unit.defines, cause);
    touch_all(unit.mutates, cause);
    if (!unit.hidden_callers.empty())
      perhaps_hidden_.push_back(
          {unit.name.substr(unit.name.find_last_of('.') + 1), unit.hidden_callers, cause});
  }

  void touch_all(const Symbols& symbols, const std::string& cause) {
    for (const Symbol& symbol : symbols) touch(symbol, cause);
  }

  [[nodiscard]] bool is_in_module(const Symbol& symbol) const {
    return symbol.kind == Symbol::Kind::kGlobal && modules_.contains(symbol.holder);
  }

  void touch(const Symbol& symbol, const std::string& cause) {
    if (!causes_.emplace(symbol, cause).second) return;
    waiting_.push_back(symbol);
    if (const auto words = syntax::words_in(symbol.name); !words.empty())
      new_words_.emplace(words[0]);
    // Any file that names a module may hand it on.
    if (symbol.kind == Symbol::Kind::kMember || is_in_module(symbol))
      new_words_.insert(symbol.holder);
  }

  void mark(const PlacedUnit& placed, const std::string& cause) {
    if (!touched_units_.insert(placed).second) return;
    TouchedFile& file = touched_files_[placed.first->path];
    if (placed.second->line != 0) file.functions[placed.second->line].cause = cause;
  }

  void spread(const Symbol& symbol) {
    const std::string& cause = causes_.at(symbol);
    for (auto [user, last] = users_.equal_range(symbol); user != last; ++user) {
      const Unit& unit = *user->second.second;
      mark(user->second, cause);
      // A method that only gets other objects does nothing new for those that its callers had.
      if (symbol.kind == Symbol::Kind::kInstances || !passed_on_.insert(&unit).second) continue;
      pass_on(unit, cause);
      if (unit.line == 0) touch_all(unit.calls, cause);
    }
    if (symbol.kind == Symbol::Kind::kGlobal) {
      for (auto [star, last] = starring_.equal_range(symbol.holder); star != last; ++star)
        touch(Symbol{Symbol::Kind::kGlobal, symbol.name, star->second}, cause);
      if (is_in_module(symbol) && held_.contains(symbol.holder))
        touch(Symbol{Symbol::Kind::kAttribute, symbol.name}, cause);
    } else if (symbol.kind == Symbol::Kind::kMember) {
      for (auto [kin, last] = relatives_.equal_range(symbol.holder); kin != last; ++kin) {
        if (classes_.contains(kin->second))
          touch(Symbol{symbol.kind, symbol.name, kin->second}, cause);
      }
    } else if (symbol.kind == Symbol::Kind::kCall) {
      for (auto [callee, last] = functions_.equal_range(symbol.name); callee != last; ++callee) {
        touch_all(callee->second->mutates, cause);
        touch_all(callee->second->calls, cause);
      }
    }
  }

  /// Gives whether it has found another file.
  bool read_more() {
    const std::set<std::string> news = std::exchange(new_words_, {});
    if (news.empty()) return false;
    const std::unordered_set<std::string_view> words(news.begin(), news.end());
    const auto is_new_word = [&](std::string_view word) { return words.contains(word); };
    const std::size_t found = unread_.remove_if([&](const File* file) {
      const bool may_matter = file->now.find("import *") != std::string::npos ||
                              std::ranges::any_of(syntax::words_in(file->now), is_new_word);
      if (may_matter)
        take_in(*file, outline_of(file->path, file->now, python_).value_or(Outline()));
      return may_matter;
    });
    if (found == 0) return false;
    for (const auto& [symbol, cause] : causes_) waiting_.push_back(symbol);
    return true;
  }

  /// Gives whether that has touched more.
  bool reach_hidden_callers() {
    for (const auto& [method, callers, cause] : std::exchange(perhaps_hidden_, {})) {
      if (!users_.contains({Symbol::Kind::kAttribute, method}) &&
          !users_.contains({Symbol::Kind::kMember, method}))
        touch_all(callers, cause);
    }
    return !waiting_.empty();
  }

  struct HiddenCall {
    std::string method;
    Symbols callers;
    std::string cause;
  };

  PythonVersion python_;
  std::list<const File*> unread_;
  std::deque<Outline> outlines_;
  std::multimap<Symbol, PlacedUnit> users_;
  std::multimap<std::string, const Unit*> functions_;  // by the last part of the name
  std::multimap<std::string, std::string> starring_;   // a module, and a name that has all of it
  std::multimap<std::string, std::string> relatives_;  // a class, and a base or a subclass
  std::set<std::string> classes_;
  std::set<std::string> modules_;  // the project's, also under other names
  std::set<std::string> held_;

  std::map<Symbol, std::string> causes_;  // of all that are touched
  std::deque<Symbol> waiting_;
  std::set<std::string> new_words_;
  std::vector<HiddenCall> perhaps_hidden_;
  std::set<const Unit*> passed_on_;
  std::set<PlacedUnit> touched_units_;
  std::map<std::string, TouchedFile> touched_files_;
};

}  // namespace

std::map<std::string, TouchedFile> impact_of(const std::vector<File>& sources,
                                             const std::vector<std::string>& data_files,
                                             PythonVersion python) {
  Spread spread(python);
  for (const File& file : sources) spread.add_module(file);
  for (const File& file : sources) {
    const bool has_new_stub = contains(data_files, file.path + 'i');
    if (file.before || has_new_stub) {
      spread.add_changed(file, has_new_stub);
    } else {
      spread.add_unchanged(file);
    }
  }
  for (const std::string& path : data_files) spread.add_data_file(path);
  return spread.finish();
}

}  // namespace everypath::changes
