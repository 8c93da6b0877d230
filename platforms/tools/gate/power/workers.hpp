#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace eccvp::gate {

/// Threads that take tasks in the order in which they were started.
class Workers {
 public:
  /// There may be fewer, if the system has no more to give.
  explicit Workers(unsigned count);
  /// Waits for the tasks that are under way, and drops the others.
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  std::size_t size() const { return threads_.size(); }

  /// The task is called with its worker's number. What it returns or throws goes to the future. Needs a worker.
  template <class Task>
  auto start(Task task) {
    std::packaged_task<decltype(task(0))(std::size_t)> packaged(std::move(task));
    auto future = packaged.get_future();
    add(Queued(std::move(packaged)));
    return future;
  }

 private:
  using Queued = std::packaged_task<void(std::size_t)>;

  void add(Queued task);
  void work(std::size_t worker);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Queued> tasks_;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace eccvp::gate
