#include "simulator/hosts/process/output_labels.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/epoll.h>

namespace mpisim {

OutputLabels::OutputLabels() : ready_(checked(epoll_create1(EPOLL_CLOEXEC), "labelling output")) {
  epoll_event stop{.events = EPOLLIN, .data = {.ptr = nullptr}};
  epoll_ctl(ready_.number(), EPOLL_CTL_ADD, stop_.reader.number(), &stop);
  watcher_ = std::thread([this] { watch(); });
}

OutputLabels::~OutputLabels() {
  stop_.writer = Descriptor();
  watcher_.join();
  for (auto& [id, pair] : streams_) {
    for (Stream& stream : pair) relay(stream);
  }
}

std::array<Descriptor, 2> OutputLabels::open_streams(RankId id, int label) {
  const std::lock_guard lock(mutex_);
  std::array<Descriptor, 2> writers;
  for (const int index : {0, 1}) {
    Pipe pipe;
    fcntl(pipe.reader.number(), F_SETFL, O_NONBLOCK);
    Stream& stream = streams_[id][index];
    stream = {std::move(pipe.reader), index == 0 ? stdout : stderr, fmt::format("[{}] ", label),
              ""};
    epoll_event readable{.events = EPOLLIN, .data = {.ptr = &stream}};
    epoll_ctl(ready_.number(), EPOLL_CTL_ADD, stream.source.number(), &readable);
    writers[index] = std::move(pipe.writer);
  }
  return writers;
}

void OutputLabels::relay(RankId id) {
  const std::lock_guard lock(mutex_);
  for (Stream& stream : streams_[id]) relay(stream);
}

void OutputLabels::watch() {
  for (epoll_event event{};;) {
    if (epoll_wait(ready_.number(), &event, 1, -1) != 1) continue;
    if (event.data.ptr == nullptr) return;
    const std::lock_guard lock(mutex_);
    relay(*static_cast<Stream*>(event.data.ptr));
  }
}

void OutputLabels::relay(Stream& stream) {
  std::string& line = stream.unfinished_line;
  const auto finish_line = [&] {
    line.insert(0, stream.label).push_back('\n');
    std::fwrite(line.data(), 1, line.size(), stream.sink);
    line.clear();
  };
  for (std::string text; stream.source.is_open(); text.clear()) {
    errno = 0;
    if (!read_some(stream.source, text)) {
      if (errno == EAGAIN) break;
      if (!line.empty()) finish_line();
      stream.source = Descriptor();
    }
    for (const char character : text) {
      if (character == '\n') {
        finish_line();
      } else {
        line.push_back(character);
      }
    }
  }
  std::fflush(stream.sink);
}

}  // namespace mpisim
