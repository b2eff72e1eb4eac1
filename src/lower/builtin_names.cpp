#include "lower/builtin_names.h"

#include <string>

#include "support/python_names.h"

namespace everypath::lowering {
namespace {

// Each has a space on both sides.
constexpr std::string_view kBuiltinNames =
    " ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup"
    " BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError"
    " ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError"
    " DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception"
    " ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning"
    " GeneratorExit IOError ImportError ImportWarning IndentationError IndexError"
    " InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError"
    " ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError"
    " OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError"
    " RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning"
    " StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError"
    " TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError"
    " UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning"
    " ZeroDivisionError __annotations__ __build_class__ __builtins__ __debug__ __doc__ __file__"
    " __import__ __loader__ __name__ __package__ __spec__ abs aiter all anext any ascii bin bool"
    " breakpoint bytearray bytes callable chr classmethod compile complex copyright credits"
    " delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr"
    " globals hasattr hash help hex id input int isinstance issubclass iter len license list"
    " locals map max memoryview min next object oct open ord pow print property quit range repr"
    " reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip ";

}  // namespace

bool is_builtin_name(std::string_view name) {
  return find_later_builtin(name) ||
         kBuiltinNames.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

}  // namespace everypath::lowering
