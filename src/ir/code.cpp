#include "ir/code.h"

namespace everypath::ir {

const Code& Code::with_body() const {
  if (pending_body && pending_body->lower) {
    // NOLINTNEXTLINE(*-const-cast): to its readers, the code has always had this body
    static_cast<Body&>(const_cast<Code&>(*this)) = pending_body->lower();
    pending_body->lower = nullptr;
  }
  return *this;
}

}  // namespace everypath::ir
