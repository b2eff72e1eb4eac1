#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/value.h"
#include "support/rc.h"

namespace everypath {

/// Something with an identity. States share it until one of them writes.
class Object : public Counted {
 public:
  [[nodiscard]] virtual Rc<Object> clone() const = 0;
  /// Calls `visit` on each value that the object holds directly.
  virtual void for_each_value(ValueVisitor visit) const = 0;

  /// An `Opaque` once something that is not modelled may have changed the object.
  Value taint;
  /// Whether an instruction other than the one that made it has written to it.
  bool is_edited = false;
  bool is_class = false;
};

/// Gives an object its `clone`.
template <typename Derived, typename Base = Object>
class Cloneable : public Base {
 public:
  [[nodiscard]] Rc<Object> clone() const override {
    return make_rc<Derived>(static_cast<const Derived&>(*this));
  }
};

class SymbolicInput;

/// A mutable object that lies inside a symbolic value, such as `grid[i]`, and has been read.
struct NamedObject {
  const SymbolicInput* place = nullptr;
  std::vector<Int> indices;
  Value object;
};

/// The objects of one state, as a trie. A copy takes constant time, and shares all that neither
/// changes.
///
/// What the import left is *old*: it is never freed, so nothing need look at it unless it changes.
class Heap {
 public:
  Heap() : root_(make_rc<Root>()), old_root_(root_) {}

  [[nodiscard]] const Object& at(Ref ref) const { return *slot(ref); }
  [[nodiscard]] bool holds(Ref ref) const;
  /// The one barrier that every write passes.
  Object& edit(Ref ref) {
    Rc<Object>& object = edit_slot(ref);
    if (object->is_shared()) object = object->clone();
    if (object->is_class) class_version_ = new_class_version();
    return *object;
  }
  Ref add(Rc<Object> object);

  /// Heaps with the same version have the very same classes, so what was looked up in those holds.
  [[nodiscard]] std::uint64_t class_version() const { return class_version_; }

  /// One past the highest reference ever given out.
  [[nodiscard]] Ref extent() const { return extent_; }
  /// The references below it are old.
  [[nodiscard]] Ref old_extent() const { return old_extent_; }
  /// Makes all the objects old.
  void freeze();
  /// The old objects that have been written to since.
  [[nodiscard]] std::vector<Ref> changed_old_objects() const;
  /// The objects of `earlier` that have been written or freed since this heap was copied from it.
  [[nodiscard]] std::vector<Ref> changed_since(const Heap& earlier) const;

  [[nodiscard]] const std::vector<NamedObject>& named_objects() const { return named_; }
  void name_object(NamedObject named) { named_.push_back(std::move(named)); }
  void keep_first_names(std::size_t count) { named_.resize(count); }

  /// The containers whose `repr` is being made, outermost first.
  [[nodiscard]] std::vector<Value>& being_printed() { return being_printed_; }

  /// How many dicts and sets are waiting for the hash of a key.
  [[nodiscard]] int& pending_lookups() { return pending_lookups_; }

  /// Whether enough was allocated since the last `sweep` to make another worthwhile.
  [[nodiscard]] bool wants_sweep() const { return allowance_ == 0; }
  /// Frees every object that is not old and whose entry in `reachable` is false.
  void sweep(const std::vector<bool>& reachable);

 private:
  static constexpr Ref kChunkSize = 32;
  static constexpr Ref kPageSize = 32 * kChunkSize;
  static constexpr std::size_t kFirstAllowance = 1 << 15;

  struct Chunk : Counted {
    std::array<Rc<Object>, kChunkSize> objects;
  };
  struct Page : Counted {
    std::array<Rc<Chunk>, kPageSize / kChunkSize> chunks;
  };
  struct Root : Counted {
    [[nodiscard]] const Rc<Chunk>& chunk(Ref ref) const {
      return pages[ref / kPageSize]->chunks[ref % kPageSize / kChunkSize];
    }

    std::vector<Rc<Page>> pages;
  };

  static std::uint64_t new_class_version();
  [[nodiscard]] const Rc<Object>& slot(Ref ref) const {
    return root_->chunk(ref)->objects[ref % kChunkSize];
  }
  Rc<Chunk>& edit_chunk(Ref ref) {
    return root_.edit().pages[ref / kPageSize].edit().chunks[ref % kPageSize / kChunkSize];
  }
  Rc<Object>& edit_slot(Ref ref) { return edit_chunk(ref).edit().objects[ref % kChunkSize]; }
  [[nodiscard]] std::vector<Ref> changed_since(const Root& earlier, Ref end) const;

  Rc<Root> root_;
  Rc<Root> old_root_;
  std::vector<NamedObject> named_;
  std::vector<Value> being_printed_;
  std::uint64_t class_version_ = new_class_version();
  int pending_lookups_ = 0;
  Ref extent_ = 0;
  Ref old_extent_ = 0;
  Ref first_free_ = 0;  // no slot before it is free
  std::size_t allowance_ = kFirstAllowance;
};

}  // namespace everypath
