#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "eccvp/models/cpu/engine/observer.hpp"
#include "eccvp/platforms/image/source_lines.hpp"
#include "eccvp/platforms/support/output_file.hpp"
#include "eccvp/platforms/tools/trace/power_meter.hpp"
#include "eccvp/platforms/tools/trace/tracer.hpp"

namespace eccvp {
namespace {

struct Spent {
  Cycles cycles = 0;
  std::uint64_t instructions = 0;

  void add(const Spent& more) { *this = {cycles + more.cycles, instructions + more.instructions}; }
  Spent since(const Spent& earlier) const { return {cycles - earlier.cycles, instructions - earlier.instructions}; }
};

/// Spares the search for what was lately found for a context and an address.
template <class T>
class Recent {
 public:
  T* find(const Context& context, Address pc) const {
    const Slot& slot = slots_[index_of(context, pc)];
    return slot.context == &context && slot.pc == pc ? slot.found : nullptr;
  }

  T& keep(const Context& context, Address pc, T& found) {
    slots_[index_of(context, pc)] = {&context, pc, &found};
    return found;
  }

 private:
  struct Slot {
    const Context* context;
    Address pc;
    T* found;
  };

  static std::size_t index_of(const Context& context, Address pc) {
    return (reinterpret_cast<std::uintptr_t>(&context) + pc) * 0x9E3779B97F4A7C15 >> 54;
  }

  std::array<Slot, 1024> slots_{};
};

/// Counts cycles by instruction and by call site. Energy is known by calling context, and is spread over each by
/// cycles.
class Callgrind final : Profiler, public Tracer, Observer {
 public:
  Callgrind(Simulation& simulation, const std::filesystem::path& file)
      : simulation_(simulation),
        symbols_(simulation.symbols()),
        ledger_(simulation.board().ledger),
        processor_(simulation.platform().processor()),
        lines_(simulation.image().file),
        file_(file),
        observes_(!processor_.set_profiler(this)) {
    if (observes_) processor_.attach(*this);
  }

  ~Callgrind() override { processor_.set_profiler(nullptr); }

  void finish(const Result& result) override {
    if (observes_) {
      observe_sleep(result.cycles);
      enter(*resting_in_, now_, progress_);
    }
    resting_.push_back(std::move(thread_));
    for (Thread& each : resting_) {
      while (!each.calls.empty()) end_call(each.calls, each.total);
    }
    price_contexts(result);
    with_energy_ = result.measured.energy_j.value.has_value();
    file_.write(
        fmt::format("# callgrind format\nversion: 1\ncreator: eccvp\ncmd: {}\npositions: instr line\n"
                    "events: Cycles Instructions{}\n",
                    printable(result.workload.title()), with_energy_ ? " Femtojoules" : ""));
    for (const Context& context : ledger_.contexts()) {
      if (context.measured && context.function != no_function) write_function(context);
    }
    file_.commit();
  }

 private:
  struct Arc {
    std::uint64_t calls = 0;
    Spent spent;

    void add_call(const Spent& taken) {
      ++calls;
      spent.add(taken);
    }
  };

  struct Record {
    std::map<Address, Spent> own;
    std::map<std::pair<Address, std::size_t>, Arc> arcs;  ///< By call site and callee.
    double own_j = 0;
    double inclusive_j = 0;
    Cycles inclusive_cycles = 0;
  };

  struct Call {
    const Context* callee;
    Address site;
    Spent before;
    Arc* arc = nullptr;  ///< If that was known when it began.
  };

  /// What a task has done so far. Its calls rest while another runs.
  struct Thread {
    std::vector<Call> calls;
    Spent total;
    Address last_pc = 0;  ///< While it rests.
  };

  /// A function goes on in a sibling of its context when it passes a region's label.
  static bool same_call(const Context* a, const Context* b) {
    return a->parent == b->parent && a->function == b->function && a->interrupt == b->interrupt;
  }

  void retired(Processor& /*processor*/, const Retirement& retirement) override {
    observe_sleep(retirement.start);
    observe(*retirement.context, retirement.pc, {retirement.cycles, retirement.instruction != nullptr ? 1U : 0U});
    resting_in_ = &ledger_.current();
    resting_at_ = resting_in_ == retirement.context ? retirement.pc : retirement.next_pc;
  }

  void observe_sleep(Cycles until) {
    if (until > now_) observe(*resting_in_, resting_at_, {until - now_, 0});
  }

  void observe(const Context& context, Address pc, const Spent& spent) {
    if (&context != entered_) enter(context, now_, progress_);
    spend(context, pc, spent.cycles, spent.instructions);
    now_ += spent.cycles;
    progress_ = {progress_.instructions + spent.instructions, pc};
  }

  Record& record_of(const Context& context) {
    if (context.index >= records_.size()) records_.resize(ledger_.contexts().size());
    return records_[context.index];
  }

  void spend(const Context& context, Address pc, Cycles cycles, std::uint64_t instructions) override {
    Spent* own = recent_own_.find(context, pc);
    (own != nullptr ? *own : recent_own_.keep(context, pc, record_of(context).own[pc])).add({cycles, instructions});
  }

  void add_calls(const Context& callee, Address site, std::uint64_t calls, Cycles cycles,
                 std::uint64_t instructions) override {
    Arc& arc = record_of(*callee.parent).arcs[{site, callee.index}];
    arc.calls += calls;
    arc.spent.add({cycles, instructions});
  }

  /// Most entries are a call or a return that it has seen before, and those save no register.
  [[gnu::flatten]] void enter(const Context& context, Cycles now, const Progress& progress) override {
    const Spent total = Spent{now, progress.instructions}.since(by_others_);
    std::vector<Call>& calls = thread_.calls;
    if (calls.size() < 2) return enter_in_general(context, now, progress);
    const Call& top = calls.back();
    if (top.callee == context.parent && calls.size() != calls.capacity()) {
      calls.emplace_back() = {&context, progress.last_pc, total, recent_arcs_.find(context, progress.last_pc)};
    } else if (top.arc != nullptr && (&top)[-1].callee == &context) {
      top.arc->add_call(total.since(top.before));
      calls.pop_back();
    } else {
      return enter_in_general(context, now, progress);
    }
    entered_ = &context;
    thread_.total = total;
  }

  [[gnu::noinline]] void enter_in_general(const Context& context, Cycles now, const Progress& progress) {
    const Spent so_far{now, progress.instructions};
    Spent total = so_far.since(by_others_);
    Address site = progress.last_pc;
    if (entered_ == nullptr || entered_->task != context.task) {
      switch_thread(context.task, so_far, site);
      total = thread_.total;
      site = thread_.last_pc;
    }
    entered_ = &context;
    thread_.total = total;
    std::vector<Call>& calls = thread_.calls;
    if (!calls.empty() && calls.back().callee == context.parent) {
      calls.push_back({&context, site, total, recent_arcs_.find(context, site)});
    } else if (calls.size() >= 2 && calls[calls.size() - 2].callee == &context) {
      end_call(calls, total);
    } else if (calls.empty() || !same_call(calls.back().callee, &context)) {
      lead_to(context, site);
    }
  }

  void switch_thread(std::size_t task, const Spent& so_far, Address last_pc) {
    resting_.resize(std::max(resting_.size(), task + 1));
    if (entered_ != nullptr) resting_[entered_->task] = {std::move(thread_.calls), so_far.since(by_others_), last_pc};
    thread_ = std::exchange(resting_[task], {});
    by_others_ = so_far.since(thread_.total);
  }

  /// Makes the open calls those that lead to `context`.
  void lead_to(const Context& context, Address site) {
    std::vector<Call>& calls = thread_.calls;
    std::vector<const Context*> chain;
    for (const Context* link = &context; link != nullptr; link = link->parent) chain.push_back(link);
    std::size_t kept = 0;
    for (; kept < calls.size() && !chain.empty() && same_call(calls[kept].callee, chain.back()); ++kept)
      chain.pop_back();
    while (calls.size() > kept) end_call(calls, thread_.total);
    for (; !chain.empty(); chain.pop_back()) calls.push_back({chain.back(), site, thread_.total});
  }

  void end_call(std::vector<Call>& calls, Spent total) {
    const Call call = calls.back();
    calls.pop_back();
    const Spent spent = total.since(call.before);
    if (call.callee->interrupt) {  // which is no cost of the functions that suffer it
      for (Call& open : calls) open.before.add(spent);
    } else if (call.callee->parent != nullptr) {
      Arc& arc = record_of(*call.callee->parent).arcs[{call.site, call.callee->index}];
      recent_arcs_.keep(*call.callee, call.site, arc).add_call(spent);
    }
  }

  void price_contexts(const Result& result) {
    records_.resize(ledger_.contexts().size());
    const ToggleCounts toggles = simulation_.toggles_so_far();
    for (const Context& context : ledger_.contexts()) {
      const double joules = records_[context.index].own_j = own_energy_j(ledger_, toggles, context, result);
      for (const Context* link = &context; link != nullptr; link = link->interrupt ? nullptr : link->parent) {
        records_[link->index].inclusive_j += joules;
        records_[link->index].inclusive_cycles += context.cycles;
      }
    }
  }

  void write_function(const Context& context) {
    const Record& record = records_[context.index];
    if (record.own.empty() && record.arcs.empty()) return;
    source_file_ = lines_.at(context.function).file;
    file_.write(fmt::format("\nfl={}\nfn={}\n", source_file_, name_of(context)));
    for (const auto& [pc, spent] : record.own) {
      move_to_file_of(pc);
      write_cost(pc, spent, record.own_j, context.cycles);
    }
    for (const auto& [key, arc] : record.arcs) {
      const Context& callee = ledger_.contexts()[key.second];
      if (!callee.measured) continue;
      const SourceLine& target = lines_.at(callee.function);
      move_to_file_of(key.first);
      file_.write(fmt::format("cfi={}\ncfn={}\ncalls={} {:#x} {}\n", target.file, name_of(callee), arc.calls,
                              callee.function, target.line));
      write_cost(key.first, arc.spent, records_[callee.index].inclusive_j, records_[callee.index].inclusive_cycles);
    }
  }

  std::string name_of(const Context& context) const { return printable(symbols_.name_of_entry(context.function)); }

  /// Code may be inlined from another file.
  void move_to_file_of(Address pc) {
    if (lines_.at(pc).file == source_file_) return;
    source_file_ = lines_.at(pc).file;
    file_.write("fi=" + source_file_ + "\n");
  }

  void write_cost(Address pc, const Spent& spent, double whole_j, Cycles whole_cycles) {
    const double share = whole_cycles == 0 ? 0 : static_cast<double>(spent.cycles) / static_cast<double>(whole_cycles);
    file_.write(fmt::format("{:#x} {} {} {}{}\n", pc, lines_.at(pc).line, spent.cycles, spent.instructions,
                            with_energy_ ? fmt::format(" {}", std::llround(share * whole_j * 1e15)) : ""));
  }

  const Simulation& simulation_;
  const SymbolTable& symbols_;
  Ledger& ledger_;
  Processor& processor_;
  SourceLines lines_;
  OutputFile file_;
  std::vector<Record> records_;  // by context
  std::vector<Thread> resting_;  // by task
  Recent<Arc> recent_arcs_;      // by callee and site
  Recent<Spent> recent_own_;
  Thread thread_;
  const Context* entered_ = nullptr;
  Spent by_others_;  // than the running task

  // Only for a processor that has to be observed.
  Progress progress_;
  Cycles now_ = 0;
  const Context* resting_in_ = &ledger_.root();  // what pays if the processor now sleeps
  Address resting_at_ = 0;
  bool observes_;

  std::string source_file_;
  bool with_energy_ = false;
};

}  // namespace

std::unique_ptr<Tracer> trace_profile(Simulation& simulation, const std::filesystem::path& file) {
  return std::make_unique<Callgrind>(simulation, file);
}

}  // namespace eccvp
