#pragma once

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/memory/heap.h"
#include "model/name.h"
#include "model/value.h"
#include "support/budget.h"
#include "support/python_version.h"
#include "term/evaluation/interval.h"

namespace everypath {

struct Routine;
class SymbolicType;
class TermStore;

/// The built-in exceptions that C++ raises.
enum class Error : std::uint8_t {
  kAssertionError,
  kAttributeError,
  kImportError,
  kIndexError,
  kKeyError,
  kNameError,
  kOverflowError,
  kRecursionError,
  kRuntimeError,
  kStopIteration,
  kTypeError,
  kUnboundLocalError,
  kValueError,
  kZeroDivisionError,
};

struct Keyword {
  Name name;
  Value value;
};
using Keywords = std::span<const Keyword>;

enum class Approximation : std::uint8_t {
  kUnder,  // some real behaviour is left out, so nothing is proved
  kOver,   // some behaviour is not real, so a failure is only a candidate
};

enum class Obligation : std::uint8_t {
  kPrecondition,
  kPostcondition,
  kInvariant,
  kMutation,
  kTermination,
};

/// How much of its result an operation may leave open. A summary covers all that can happen.
enum class Detail : std::uint8_t {
  kExact,
  kSummarised,  // a summary stands for an operation that would fork without end
  kRough,       // and also for one whose exact result is only dear
};

/// What the source says about a function.
struct Outline {
  struct Parameter {
    std::string_view name;
    std::uint8_t kind = 0;  // as Python's `inspect` numbers them
  };

  std::vector<Parameter> parameters;
  bool is_generator = false;
  std::optional<std::u32string_view> docstring;
  std::string_view lambda_body;
};

/// A formula about one index. It gives nothing where only Python code could tell.
using IndexPredicate = FunctionRef<std::optional<Bool>(const Int&)>;

/// All that an operation may ask of the machine while it runs one instruction on one state.
///
/// **Decide first, write last.** A fork copies the state and runs the same instruction again on
/// the copy, so nothing may fork (`decide`, `enumerate`, reading a symbolic sequence) once the
/// operation has edited an object that existed before it. The machine checks this.
class Step {
 public:
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  // What the path knows.

  /// Whether `condition` holds on this path. Where it can go both ways, the path forks.
  bool decide(const Bool& condition) {
    const std::optional<bool> constant = condition.known();
    return constant ? *constant : fork(condition);
  }
  /// Whether `condition` is sure to hold. It never forks, and may miss a truth.
  virtual bool entails(const Bool& condition) = 0;
  /// Cheap, sound bounds.
  virtual Interval bounds(const Int& number) = 0;
  /// The constant that cheap bounds pin `number` to, else `number`.
  Int settle(const Int& number) { return number.is_constant() ? number : pinned(number); }
  /// A constant: the path forks over the values that `number` can take, until a bound cuts it.
  virtual Int enumerate(const Int& number) = 0;
  /// Whether the path has met no symbol, so that all values are constants.
  [[nodiscard]] virtual bool is_concrete() const = 0;
  [[nodiscard]] virtual Detail detail() const = 0;

  // Formulas.

  /// That `holds` is true of each index in [low, high). It may call `decide`, which forks nothing
  /// here; it must not raise or edit. A short range gives a conjunction, any other a quantifier.
  virtual std::optional<Bool> for_all(const Int& low, const Int& high, IndexPredicate holds) = 0;
  /// The sum of `term` over [low, high), under the rules of `for_all`.
  virtual std::optional<Int> sum_over(const Int& low, const Int& high,
                                      FunctionRef<std::optional<Int>(const Int&)> term) = 0;
  /// An unknown, which `define` then describes. `purpose` is shown to the user.
  Term fresh(Sort sort, std::string_view purpose);
  /// The same for a value of any type, such as a str.
  virtual Value fresh_value(const Rc<const SymbolicType>& type, std::string_view purpose) = 0;
  /// Adds a fact that excludes no input, since it only says what fresh symbols mean.
  virtual void define(const Bool& axiom) = 0;
  /// A value that the program leaves to chance. A finding lists it among its choices.
  /// A concrete run that was given no choices takes `usual`.
  virtual Value choose(const Rc<const SymbolicType>& type, std::string_view name,
                       const Value& usual) = 0;
  [[nodiscard]] virtual std::uint32_t choices_made() const = 0;
  /// Goes on only where `condition` holds.
  virtual void assume(const Bool& condition) = 0;
  virtual void approximate(Approximation direction, std::string why) = 0;
  /// Lists `assumption` with a proof that uses this path.
  virtual void rest_on(std::string_view assumption) = 0;

  // Ways out. They unwind to the machine. The calls of abort() are never reached: g++ ignores
  // `noreturn` on a virtual function.

  [[noreturn]] void raise(Value exception) {
    unwind_with(std::move(exception));
    std::abort();
  }
  template <typename... Parts>
  [[noreturn]] void raise(Error error, fmt::format_string<Parts...> message, Parts&&... parts) {
    raise_with_message(error, fmt::format(message, std::forward<Parts>(parts)...));
  }
  /// Ends the path. The text reads like "open() is not modelled".
  template <typename... Parts>
  [[noreturn]] void unsupported(fmt::format_string<Parts...> what, Parts&&... parts) {
    end_as_unsupported(fmt::format(what, std::forward<Parts>(parts)...));
    std::abort();
  }
  /// Ends the path at a bound.
  [[noreturn]] void cut(std::string why) {
    end_as_cut(std::move(why));
    std::abort();
  }
  /// Ends the path at a contract that a decorator has found broken.
  [[noreturn]] void break_contract(Obligation broken, std::string clause) {
    end_as_broken(broken, std::move(clause));
    std::abort();
  }

  // The heap.

  template <typename T>
  const T& read(const Value& object) {
    const Object& found = object_at(object.ref());
    if (found.taint.is_bound()) refuse_tainted(found.taint);
    return static_cast<const T&>(found);
  }
  /// The same, or null where `read` would end the path.
  template <typename T>
  [[nodiscard]] const T* readable(const Value& object) const {
    const Object& found = object_at(object.ref());
    return found.taint.is_bound() ? nullptr : &static_cast<const T&>(found);
  }
  /// It outdates what `read` gave for the same object.
  template <typename T>
  T& edit(const Value& object) {
    return static_cast<T&>(edit_object(object));
  }
  virtual Value allocate(Kind kind, Rc<Object> object) = 0;
  [[nodiscard]] Heap& heap() const { return *heap_; }
  /// As `Heap::class_version`, with the prelude's classes.
  [[nodiscard]] std::uint64_t class_version() const {
    return heap_->class_version() ^ std::rotl(prelude_heap_->class_version(), 32);
  }

  /// Makes a part of an input by running a call to its end, inside the current instruction. It may
  /// fork. Where the call raises there is no such input, and the path is excluded. `part` is how a
  /// message names it.
  virtual Value construct(const Value& callee, Values arguments, Keywords keywords,
                          FunctionRef<std::string()> part) = 0;

  // Handing over. An operation returns what these return, and does nothing after them.

  /// Calls a native at once. A Python function runs next, and gives the instruction's result.
  virtual Value call(const Value& callee, Values arguments, Keywords keywords = {}) = 0;
  /// Calls an `__init__`, which must return None. The result is `instance`.
  virtual Value initialize(const Value& instance, const Value& callee, Values arguments,
                           Keywords keywords) = 0;
  /// Calls `module.function` of the prelude, such as "runtime.operators.reflect".
  Value hand_over(Name function, std::initializer_list<Value> arguments);
  /// Runs a generator until it yields, which gives the result; if it ends, that is `at_end`.
  /// It is sent `message`, or has it thrown in.
  virtual Value resume(const Value& generator, const Value& message, bool thrown,
                       const Value& at_end) = 0;

  // Services.

  /// The CPython whose rules hold.
  [[nodiscard]] PythonVersion python() const { return python_; }
  /// The global `name` of a module of the prelude, or unbound if there is none.
  virtual Value find_in_prelude(std::string_view module, Name name) = 0;
  /// The same in the module that has the methods of a built-in type.
  virtual Value find_in_prelude(const Type& owner, Name name) = 0;
  /// A function of the prelude that must exist, or an intrinsic, by its `module.function`.
  virtual Value prelude_function(Name qualified) = 0;
  /// Whether the path is inside a call of `routine` whose first argument is `first`.
  [[nodiscard]] virtual bool is_running(const Routine& routine, const Value& first) const = 0;
  [[nodiscard]] virtual Outline outline(const Routine& routine) const = 0;
  virtual Name intern(std::string_view text) = 0;
  virtual void print(const Value& text) = 0;
  virtual TermStore& terms() = 0;
  virtual Budget& budget() = 0;
  /// Counts an operation that takes as long as so many steps, so that strategies get fair turns.
  virtual void add_work(std::uint64_t steps) = 0;

  /// Lives while native code works inside a nested value, which may hold itself.
  class Descent {
   public:
    explicit Descent(Step& step) : depth_(++step.depth_in_values_) {}
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { --depth_; }
    /// Whether to stop, so that the native stack stays small.
    [[nodiscard]] bool is_too_deep() const { return depth_ > kDeepest; }

   private:
    static constexpr unsigned kDeepest = 100;
    unsigned& depth_;
  };

  /// Set in references to the prelude's objects, which all states share and none can change.
  static constexpr Ref kPreludeBit = 1U << 31;

 protected:
  explicit Step(PythonVersion python) : python_(python) {}
  ~Step() = default;

  void use_heaps(Heap* heap, const Heap* prelude_heap) {
    heap_ = heap;
    prelude_heap_ = prelude_heap;
  }

  virtual bool fork(const Bool& condition) = 0;
  virtual Object& edit_object(const Value& object) = 0;
  [[noreturn]] virtual void unwind_with(Value exception) = 0;
  [[noreturn]] virtual void end_as_unsupported(std::string what) = 0;
  [[noreturn]] virtual void end_as_cut(std::string why) = 0;
  [[noreturn]] virtual void end_as_broken(Obligation broken, std::string clause) = 0;
  [[noreturn]] void refuse_tainted(const Value& taint);

 private:
  [[nodiscard]] const Object& object_at(Ref ref) const {
    return (ref & kPreludeBit) != 0 ? prelude_heap_->at(ref ^ kPreludeBit) : heap_->at(ref);
  }
  Int pinned(const Int& number);
  [[noreturn]] void raise_with_message(Error error, std::string_view message);

  PythonVersion python_;
  Heap* heap_ = nullptr;
  const Heap* prelude_heap_ = nullptr;
  unsigned depth_in_values_ = 0;
};

}  // namespace everypath
