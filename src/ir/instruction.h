#pragma once

#include <cstdint>

namespace everypath::ir {

using Register = std::uint32_t;
/// The index of an instruction in its code.
using Address = std::uint32_t;

inline constexpr std::uint32_t kAbsent = UINT32_MAX;

/// A register, a constant, or nothing. Reading an unbound register raises, so a local variable
/// can be an operand as it is.
class Operand {
 public:
  constexpr Operand() = default;
  static constexpr Operand in(Register source) { return Operand(source); }
  static constexpr Operand constant(std::uint32_t index) { return Operand(index | kConstantBit); }

  [[nodiscard]] constexpr bool is_absent() const { return bits_ == kAbsent; }
  [[nodiscard]] constexpr bool is_register() const { return (bits_ & kConstantBit) == 0; }
  /// The register, or the place in `Code::constants`.
  [[nodiscard]] constexpr std::uint32_t index() const { return bits_ & ~kConstantBit; }

 private:
  static constexpr std::uint32_t kConstantBit = 1U << 31;
  constexpr explicit Operand(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = kAbsent;
};

/// Below, `t` is the target, `a`, `b` and `c` are the operands, `list` is `Code::lists[list]`,
/// and `name` is `Code::names[index]`. An instruction writes `t` last, and only if it succeeds.
enum class Opcode : std::uint8_t {
  kMove,          // t = a
  kClear,         // t becomes unbound
  kLoadGlobal,    // t = the global or built-in `name`; with variant 1 it need only exist
  kStoreGlobal,   // the global `name` = a
  kDeleteGlobal,  // the global `name` becomes unbound; raises if it is
  kMakeCell,      // t = a new cell that holds a, which may be absent or unbound
  kLoadCell,      // t = what the cell a holds; raises if that is unbound
  kStoreCell,     // the cell a holds b, or is emptied if b is absent

  kUnary,     // t = UnaryOp(variant) a
  kBinary,    // t = a BinaryOp(variant) b
  kInPlace,   // t = a BinaryOp(variant)= b
  kCompare,   // t = a CompareOp(variant) b
  kIs,        // t = a is b
  kContains,  // t = b in a
  kTruth,     // t = bool(a)
  kNot,       // t = not a, where a is a bool
  kHasType,   // t = whether a is exactly of the Primitive(variant)

  kGetAttribute,     // t = a.name
  kSetAttribute,     // a.name = b
  kDeleteAttribute,  // del a.name
  kGetItem,          // t = a[b]
  kSetItem,          // a[b] = c
  kDeleteItem,       // del a[b]

  kMakeSlice,  // t = slice(a, b, c)
  kMakeTuple,  // t = (*list,)
  kMakeList,   // t = [*list]
  kMakeSet,    // t = set()
  kMakeDict,   // t = {}
  kAppend,     // a.append(b), where a is a list
  kUnpack,     // t = tuple(a), raising as an assignment to `index` targets does
  /// t = a function of `Code::children[index]`. list: its defaults, then its cells. a, if present,
  /// is the dict of its annotations as a flat tuple of names and values, or its `__annotate__`.
  kMakeFunction,

  kIterate,  // t = a itself if it is a built-in sequence or range, else iter(a)
  /// t = the next item of a, from kIterate, of which b were taken; unbound at the end. There always
  /// follow a kJumpIfUnbound on t, the loop's kLoopBody, and `b = b + 1`.
  kNext,

  kJump,           // go to `index`
  kJumpIfTrue,     // go to `index` if the bool a holds
  kJumpIfFalse,    // go to `index` unless the bool a holds
  kJumpIfBound,    // go to `index` if the register a is bound
  kJumpIfUnbound,  // go to `index` unless the register a is bound

  kLoopEnter,  // the loop `Code::loops[index]` starts afresh
  kLoopHead,   // a round of it begins, ahead of its guard
  kLoopBody,   // its guard has held

  kCall,        // t = a(*list), the last of which have the names of `list.keywords`
  kCallSpread,  // t = a(*b, **c), where b is a list or tuple, and c is a dict or absent
  kCallCopy,    // as kCall, but arguments may be unbound: SIMPL passes all its variables
  kRuntime,     // t = name(*list), where name is `module.function` in the prelude or `_native`
  kReturn,      // return a; if a is absent, top-level code has run to its end
  kYield,       // t = yield a; b is what a `yield from` or `await` got it from, or absent
  /// If a is the built-in of Quantifier(variant) and a formula can say it: t = a(c(x) for x in b).
  /// Else t becomes unbound, and nothing else has happened. `index` is 1 if b is an iterator that
  /// nothing else holds, so that the formula need not use it up.
  kQuantify,

  kRaise,           // raise a from b; b may be absent; with no a, what is being handled
  kReraise,         // the exception a travels on; with variant 1 its traceback gains this frame
  kFail,            // raise the built-in exception `name`, with the argument a if there is one
  kMatchException,  // t = whether `except b` catches a

  kImport,      // t = the module `name`, which may start with dots
  kImportFrom,  // t = what `from a import name` binds; the name `*` binds the globals itself

  kHavoc,        // t = an arbitrary value, called `name`, of the type b, else of the type of a
  kAssume,       // the path goes on only where the bool a holds
  kHalt,         // the path ends
  kUnsupported,  // the path ends, since what `name` says is not modelled
};

enum class Primitive : std::uint8_t { kInt, kBool, kNone };
enum class Quantifier : std::uint8_t { kAll, kAny, kSum };

struct Instruction {
  Opcode opcode = Opcode::kHalt;
  std::uint8_t variant = 0;
  bool starts_statement = false;
  Register target = kAbsent;  // absent where the result is not wanted
  Operand a;
  Operand b;
  Operand c;
  std::uint32_t index = kAbsent;
  std::uint32_t list = kAbsent;
};

}  // namespace everypath::ir
