#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "support/quantities.hpp"

namespace mpisim {

/// A signed distance in bytes, or an address when it counts from MPI_BOTTOM.
using Displacement = std::int64_t;
using Count = std::int64_t;

class Datatype;
struct Predefined;

/// `count` elements of a type, each one extent after the last.
struct Block {
  Displacement displacement = 0;
  Count count = 0;
  const Datatype* type = nullptr;
  Bytes position = 0;  ///< How much data the earlier blocks of its list hold.
};

/// Where a derived type's data lies: `repetitions` copies of a list of blocks, `stride` apart.
/// Every constructor fits this form, in no more memory than its arguments. No block is empty.
struct Layout {
  std::span<const Block> blocks;
  Count repetitions = 1;
  Displacement stride = 0;
};

struct Bounds {
  Displacement lower = 0;
  Displacement upper = 0;
};

/// What follows from a type map.
struct Measures {
  Bytes size = 0;
  Bytes external_size = 0;  ///< In the external32 representation, which is never the larger.
  Count elements = 0;
  Bounds bounds;
  Bounds true_bounds;
  bool lower_is_marked = false;  ///< By MPI_LB or by resizing. Marks stick in derived types.
  bool upper_is_marked = false;
  bool is_one_run = true;  ///< One element's data lies in order and without gaps.
  int alignment = 1;
  int depth = 0;
};

/// A type map, immutable but for being committed. Predefined types are constants that all ranks
/// share. A derived type belongs to one rank and lives as long as a DatatypeRef names it.
class Datatype {
 public:
  Datatype(const Datatype&) = delete;
  Datatype& operator=(const Datatype&) = delete;

  constexpr const Measures& measures() const { return measures_; }
  constexpr Bytes size() const { return measures_.size; }
  constexpr Displacement lower_bound() const { return measures_.bounds.lower; }
  constexpr Displacement upper_bound() const { return measures_.bounds.upper; }
  constexpr Displacement extent() const { return upper_bound() - lower_bound(); }
  constexpr Displacement true_lower_bound() const { return measures_.true_bounds.lower; }
  constexpr Displacement true_extent() const {
    return measures_.true_bounds.upper - measures_.true_bounds.lower;
  }

  /// Whether the data of `count` elements is one run of bytes, from the true lower bound on.
  constexpr bool is_contiguous(Count count) const {
    return measures_.is_one_run &&
           (count <= 1 || size() == 0 || static_cast<Displacement>(size()) == extent());
  }

  /// Has no blocks for a basic type, or for one without data.
  constexpr const Layout& layout() const { return layout_; }

  constexpr bool is_predefined() const { return predefined_ != nullptr; }
  /// Null for a derived type.
  constexpr const Predefined* predefined() const { return predefined_; }

  /// The predefined type that all the data consists of; null if there are several, or none.
  const Datatype* element_type() const;

  bool is_committed() const;
  void commit() const;

 protected:
  constexpr Datatype(const Measures& measures, const Layout& layout, const Predefined* predefined)
      : measures_(measures), layout_(layout), predefined_(predefined) {}
  ~Datatype() = default;

 private:
  friend class DatatypeRef;
  void retain() const;
  void release() const;

  Measures measures_;
  Layout layout_;
  const Predefined* predefined_;
};

/// Shared ownership of a type, so that a freed one lives on in pending operations and in the types
/// built from it. It costs nothing for predefined types.
class DatatypeRef {
 public:
  DatatypeRef() = default;
  DatatypeRef(const Datatype& type) : DatatypeRef(&type) {}
  explicit DatatypeRef(const Datatype* type) : type_(type) {
    if (is_counted()) type_->retain();
  }
  DatatypeRef(const DatatypeRef& other) : DatatypeRef(other.type_) {}
  DatatypeRef(DatatypeRef&& other) noexcept : type_(std::exchange(other.type_, nullptr)) {}
  DatatypeRef& operator=(DatatypeRef other) noexcept {
    std::swap(type_, other.type_);
    return *this;
  }
  ~DatatypeRef() {
    if (is_counted()) type_->release();
  }

  explicit operator bool() const { return type_ != nullptr; }
  const Datatype* get() const { return type_; }
  const Datatype& operator*() const { return *type_; }
  const Datatype* operator->() const { return type_; }

 private:
  bool is_counted() const { return type_ != nullptr && !type_->is_predefined(); }

  const Datatype* type_ = nullptr;
};

}  // namespace mpisim
