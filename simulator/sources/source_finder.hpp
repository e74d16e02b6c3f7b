#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simulator/sources/code_place.hpp"

namespace mpisim {

/// Reads functions and lines from the files of a program, and never from the network. Only `mpisim`
/// links it, so that no job has to load libdw.
class SourceFinder {
 public:
  SourceFinder();
  ~SourceFinder();

  /// The line of the program's whose call returns to `place`, as a CallSite's caller does.
  SourceLine call_before(const CodePlace& place);
  /// The line of the instruction at `place`, and then those that it was inlined into. Lines of our
  /// own headers are left out. It has at least one element.
  std::vector<SourceLine> lines_at(const CodePlace& place);
  /// Without reading any debugging information, of which a system's libraries have megabytes.
  std::string symbol_at(const CodePlace& place);

 private:
  class CodeFile;
  CodeFile& open(const std::string& path);

  std::map<std::string, std::unique_ptr<CodeFile>> files_;
};

/// "ring.c:42 in main", or as much of it as is known. A path below the working directory is
/// relative.
std::string describe(const SourceLine& source);

}  // namespace mpisim
