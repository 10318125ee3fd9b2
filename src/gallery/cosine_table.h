// A table of unit vectors that is quick to search.
#pragma once

#include <cstdint>
#include <vector>

#include "base/linear_algebra.h"

namespace familiar::gallery {

/// Rows are 16-bit fixed point. That halves the memory that a search reads and doubles the products an instruction
/// takes. Cosines are within 1e-4 of the float ones, and the same on every machine.
class CosineTable {
 public:
  /// A vector in the table's number format.
  using Probe = std::vector<std::int16_t>;

  explicit CosineTable(Index dimension);

  /// `vector` is no longer than 1.
  [[nodiscard]] Probe probe(const VectorView& vector) const;

  [[nodiscard]] std::size_t size() const { return values_.size() / stride_; }
  void push_back(const Probe& row);
  /// Moves the last row into the place of `row`.
  void swap_remove(std::size_t row);

  [[nodiscard]] float cosine(const Probe& probe, std::size_t row) const;
  /// With every row.
  [[nodiscard]] std::vector<float> cosines(const Probe& probe) const;

 private:
  /// The dimension, padded with zeros to whole SIMD steps.
  std::size_t stride_;
  std::vector<std::int16_t> values_;
};

/// `CosineTable::swap_remove`, for a list that runs beside such a table.
template <typename T>
void swap_remove(std::vector<T>& items, std::size_t index) {
  std::swap(items[index], items.back());
  items.pop_back();
}

}  // namespace familiar::gallery
