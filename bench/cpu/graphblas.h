// SuiteSparse:GraphBLAS, with objects that free themselves.
#pragma once

extern "C" {
#include <GraphBLAS.h>
}

#include <cstdint>
#include <stdexcept>
#include <string>

namespace edgemill::bench {

inline void Must(GrB_Info info) {
  if (info != GrB_SUCCESS) throw std::runtime_error("GraphBLAS failed with the code " + std::to_string(info));
}

template <typename Handle, GrB_Info (*kFree)(Handle*)>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { kFree(&handle_); }

  operator Handle() const { return handle_; }

 protected:
  Handle handle_ = nullptr;
};

struct Vector : Owned<GrB_Vector, GrB_Vector_free> {
  Vector(GrB_Type type, GrB_Index size) { Must(GrB_Vector_new(&handle_, type, size)); }

  GrB_Index Entries() const {
    GrB_Index count = 0;
    Must(GrB_Vector_nvals(&count, handle_));
    return count;
  }
  // GraphBLAS may leave work undone until it is asked.
  void Finish() const { Must(GrB_Vector_wait(handle_, GrB_MATERIALIZE)); }
};

struct Matrix : Owned<GrB_Matrix, GrB_Matrix_free> {
  Matrix(GrB_Type type, GrB_Index size) { Must(GrB_Matrix_new(&handle_, type, size, size)); }
};

// The entries of a vector that has them all, in reach of plain loops for as long as this lives.
template <typename T>
class Unpacked {
 public:
  explicit Unpacked(const Vector& vector) : vector_(vector) {
    Must(GxB_Vector_unpack_Full(vector_, &values_, &bytes_, nullptr, nullptr));
  }
  Unpacked(const Unpacked&) = delete;
  Unpacked& operator=(const Unpacked&) = delete;
  ~Unpacked() { GxB_Vector_pack_Full(vector_, &values_, bytes_, false, nullptr); }

  T& operator[](size_t index) const { return static_cast<T*>(values_)[index]; }

 private:
  const Vector& vector_;
  void* values_ = nullptr;
  GrB_Index bytes_ = 0;
};

}  // namespace edgemill::bench
