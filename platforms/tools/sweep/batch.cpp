#include "eccvp/platforms/tools/sweep/batch.hpp"

#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <system_error>

#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace eccvp {
namespace {

constexpr int progress_interval_ms = 100;

Outcome attempt(const Batch& batch, std::size_t index, bool simulate) {
  try {
    const std::optional<std::string> key = batch.cache.obtain(batch.layers(index), simulate);
    return key ? Outcome{Outcome::Kind::stored, *key} : Outcome{};
  } catch (const InputError& error) {
    return {Outcome::Kind::refused, error.what()};
  } catch (const std::exception& error) {
    return {Outcome::Kind::crashed, fmt::format("internal error: {}", error.what())};
  }
}

/// A child process at work on one configuration. It answers through a pipe, in one write: the kind, then the text.
class Worker {
 public:
  Worker(const Batch& batch, std::size_t index, bool simulate) : index_(index) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    pid_ = fork();
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      static_cast<void>(std::signal(SIGINT, SIG_IGN));  // the parent decides
      const Outcome outcome = attempt(batch, index, simulate);
      const std::string answer = static_cast<char>(outcome.kind) + outcome.text.substr(0, PIPE_BUF - 1);
      _exit(write(ends[1], answer.data(), answer.size()) > 0 ? 0 : 1);
    }
    close(ends[1]);
    descriptor_ = ends[0];
  }

  std::size_t index() const { return index_; }
  int descriptor() const { return descriptor_; }
  void kill_it() const { kill(pid_, SIGKILL); }

  Outcome finish() const {
    std::array<char, PIPE_BUF> answer{};
    const ssize_t size = read(descriptor_, answer.data(), answer.size());
    close(descriptor_);
    int status = 0;
    waitpid(pid_, &status, 0);
    if (size > 0) return {static_cast<Outcome::Kind>(answer[0]), {answer.begin() + 1, answer.begin() + size}};
    return {Outcome::Kind::crashed, WIFSIGNALED(status)
                                        ? fmt::format("its process ended: {}", strsignal(WTERMSIG(status)))
                                        : "its process ended without an answer"};
  }

 private:
  std::size_t index_;
  pid_t pid_;
  int descriptor_;
};

}  // namespace

std::vector<Outcome> Batch::run(bool simulate) const {
  std::vector<Outcome> outcomes(size);
  std::vector<Worker> workers;
  std::size_t started = 0;
  for (std::size_t done = 0; done < size && progress(done, size);) {
    while (workers.size() < jobs && started < size) workers.emplace_back(*this, started++, simulate);
    std::vector<pollfd> pipes;
    pipes.reserve(workers.size());
    for (const Worker& worker : workers) pipes.push_back({worker.descriptor(), POLLIN, 0});
    if (poll(pipes.data(), pipes.size(), progress_interval_ms) <= 0) continue;
    for (std::size_t i = workers.size(); i-- > 0;) {
      if (pipes[i].revents == 0) continue;
      outcomes[workers[i].index()] = workers[i].finish();
      workers.erase(workers.begin() + static_cast<std::ptrdiff_t>(i));
      ++done;
    }
  }
  for (const Worker& worker : workers) {
    worker.kill_it();
    worker.finish();
  }
  return outcomes;
}

nlohmann::ordered_json Batch::result_of(const Outcome& outcome) const {
  if (outcome.kind == Outcome::Kind::stored) return cache.read(outcome.text);
  return {{"version", 1}, {"stop", nullptr}, {"error", outcome.text}};
}

}  // namespace eccvp
