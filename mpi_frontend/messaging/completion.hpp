#pragma once

#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

class Rank;

/// What a cookie stands for. It must stay in place until the cookie has completed.
class Completion {
 public:
  Cookie cookie() { return reinterpret_cast<Cookie>(this); }
  static Completion& of(Cookie cookie) { return *reinterpret_cast<Completion*>(cookie); }

  /// Runs while an arrival is handled: it may send, but must neither wait nor throw.
  virtual void on_completion(Rank& rank) = 0;

 protected:
  ~Completion() = default;
};

/// For a caller that only waits.
class CompletionFlag final : public Completion {
 public:
  bool is_set() const { return is_set_; }
  void on_completion(Rank&) override { is_set_ = true; }

 private:
  bool is_set_ = false;
};

}  // namespace mpisim
