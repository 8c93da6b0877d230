#include "eccvp/platforms/cost/technology/technology.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "eccvp/models/rtl/events.hpp"
#include "eccvp/platforms/config/data_directory.hpp"
#include "eccvp/platforms/config/json_outline.hpp"
#include "eccvp/platforms/cost/technology/flash_circuit.hpp"
#include "eccvp/platforms/cost/technology/implied_parameters.hpp"
#include "eccvp/platforms/execute/own_rtl.hpp"
#include "eccvp/platforms/support/content_hash.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/input_files.hpp"
#include "eccvp/platforms/support/quantity.hpp"

namespace eccvp {
namespace {

constexpr double joules_per_picojoule = 1e-12;
constexpr unsigned max_extensions = 8;
constexpr std::uint64_t max_granule_bytes = std::uint64_t{1} << 32;

Provenance read_provenance(const JsonValue& kind) {
  const Names& names = provenance_names();
  return static_cast<Provenance>(std::find(names.begin(), names.end(), kind.choice("kind", names)) - names.begin());
}

TechnologySources read_sources(const JsonValue& list) {
  TechnologySources sources;
  for (const auto& source : list.members()) {
    source.allow_keys({"kind", "text"});
    sources[source.key()] = {0.0, read_provenance(source.at("kind")), source.at("text").string()};
  }
  return sources;
}

/// Spelt as a component's own settings are, so that "Latch" and "4 KiB" match here as they do in a configuration.
std::string setting_text(const JsonValue& value) {
  if (!value.is_string() && !value.is_number()) return value.boolean() ? "true" : "false";
  const auto number = parse_bytes(value.text());
  return number ? std::to_string(*number) : lower_case(trimmed(value.text()));
}

std::string read_type(const JsonValue& entry) { return lower_case(trimmed(entry.at("type").string())); }

std::map<std::string, std::string> read_when(const JsonValue& entry) {
  std::map<std::string, std::string> parameters;
  if (const auto when = entry.find("when")) {
    for (const auto& each : when->members()) parameters[each.key()] = setting_text(each);
  }
  return with_implied(read_type(entry), std::move(parameters));
}

/// The bulk of a technology, of which a run needs little or nothing.
bool is_long_table(std::string_view key, std::size_t depth) {
  return depth == 3 && (key == "energy_pj" || key == "data_energy_pj" || key == "rows_percent");
}

/// With a "source" of its own, a table may give plain numbers.
std::map<std::string, Formula> read_prices(const JsonValue& table, TechnologySources sources) {
  if (table.find("source")) sources[""] = source_of(table, sources);
  std::map<std::string, Formula> prices;
  for (const auto& price : table.members()) {
    if (price.key() != "source") prices.try_emplace(price.key(), price, sources);
  }
  return prices;
}

double read_cost(const JsonValue& value) {
  if (value.number() < 0) value.fail_expecting("a cost of 0 or more");
  return value.number();
}

CircuitFigures read_circuit(const JsonValue& circuit, const TechnologySources& sources) {
  circuit.allow_keys({"gate_pj", "drain_pj", "wire_pj", "leakage_w_per_ge", "source"});
  const auto joules = [&](const char* key) { return read_cost(circuit.at(key)) * joules_per_picojoule; };
  if (joules("gate_pj") == 0) circuit.at("gate_pj").fail_expecting("an energy above 0");
  return {joules("gate_pj"), joules("drain_pj"), joules("wire_pj"), read_cost(circuit.at("leakage_w_per_ge")),
          source_of(circuit, sources)};
}

RamMacro read_macro(const JsonValue& macro, const TechnologySources& sources) {
  macro.allow_keys({"name", "words", "width", "area_ge", "leakage_w", "read_pj", "write_pj", "address_pin_pj",
                    "data_pin_pj", "source"});
  const auto cost = [&](const char* key) { return read_cost(macro.at(key)); };
  const auto pin_j = [&](const char* key) { return macro.find(key) ? cost(key) * joules_per_picojoule : 0; };
  return {macro.at("name").string(),
          macro.at("words").integer(1, UINT32_MAX),
          macro.at("width").integer(1, UINT16_MAX),
          cost("area_ge"),
          cost("leakage_w"),
          cost("read_pj") * joules_per_picojoule,
          cost("write_pj") * joules_per_picojoule,
          source_of(macro, sources),
          pin_j("address_pin_pj"),
          pin_j("data_pin_pj")};
}

/// Whether an entry, or a stated error, is about this component.
template <class Subject>
bool applies(const Subject& subject, const PricedComponent& component) {
  if (subject.type != lower_case(component.type)) return false;
  const auto given = with_implied(subject.type, component.parameters);
  if (given.count(own_rtl::replaces_model) != 0 && subject.when.count(own_rtl::identity) == 0) return false;
  return std::includes(given.begin(), given.end(), subject.when.begin(), subject.when.end());
}

std::uint64_t macro_bytes(const PricedComponent::Memory& memory, std::uint64_t granule) {
  if (!memory.used_bytes) return memory.size_bytes;
  const auto granules = std::max<std::uint64_t>(1, (*memory.used_bytes + granule - 1) / granule);
  return std::min(granules * granule, memory.size_bytes);
}

Formula::Variables variables_of(const PricedComponent& component, std::optional<std::uint64_t> bytes) {
  Formula::Variables variables;
  for (const auto& [name, text] : component.parameters) {
    if (const auto number = parse_integer(text)) variables[name] = static_cast<double>(*number);
  }
  if (bytes) {
    variables["bits"] = 8 * static_cast<double>(*bytes);
    variables["width"] = component.memory->width_bits;
    variables["words"] = variables["bits"] / variables["width"];
  }
  return variables;
}

std::string subject_of(const PricedComponent& component) {
  if (const auto rtl = component.parameters.find(own_rtl::identity); rtl != component.parameters.end()) {
    return fmt::format("{} as the RTL {}", component.type, rtl->second);
  }
  const auto macro = component.parameters.find("macro");
  return macro == component.parameters.end() ? component.type : macro->second + ' ' + component.type;
}

/// No error is stated for such prices, since the errors go by the component's own type.
void mark_as_borrowed(PriceList& list, const std::string& lender) {
  const auto mark = [&](Figure& figure) {
    if (!figure.value) return;
    figure.provenance = Provenance::modelled;
    figure.note = fmt::format("that of {}, from which {} differs", lender, list.subject);
  };
  for (Figure* figure : {&list.area_ge, &list.leakage_w, &list.clock_j}) mark(*figure);
  for (auto& [event, price] : list.events_j) mark(price);
}

}  // namespace

const Names& energy_model_names() {
  static const Names names{"counts", "data"};
  return names;
}

EnergyModel energy_model_of(const JsonValue& object) {
  const auto name = object.find("energy_model");
  return name && name->choice("energy model", energy_model_names()) == "data" ? EnergyModel::data : EnergyModel::counts;
}

Technology Technology::find(const JsonValue& name, unsigned depth) {
  if (depth > max_extensions) name.fail(fmt::format("more than {} technologies extend each other", max_extensions));
  if (name.is_object()) {
    Technology own(name, depth);
    own.hash_ = ContentHash().add(own.hash_).add(fingerprint(name.node())).finish();
    return own;
  }
  const std::string& text = name.string();
  const auto file = name.blaming([&] { return find_config_file("technology", "technology", text, name.directory()); });
  const InputFiles files;
  const bool is_built_in = portable_name(file).rfind("eccvp:configs/technology/", 0) == 0;
  // One that is extended goes into the excerpt, and so must be whole.
  const JsonValue document = is_built_in && depth == 0 ? read_outline(file, is_long_table) : JsonValue::from_file(file);
  Technology found = is_built_in ? Technology(document, depth, nullptr) : Technology(document, depth);
  found.hash_ = files.hash();
  found.is_built_in_ = is_built_in;
  return found;
}

JsonNode Technology::excerpt(const Names& types) const {
  std::optional<JsonNode> base;
  for (const JsonValue& document : documents_) {
    JsonNode node = document.node();
    for (JsonNode& member : node.children) {
      if (member.key == "extends") (member = base.value()).key = "extends";
      if (member.key != "components" && member.key != "errors") continue;
      member.children.clear();
      for (const JsonValue& each : document.at(member.key).elements()) {
        // An entry hides the errors of the technology that it extends, so the first stays in any case.
        const bool is_first_entry = member.key == "components" && member.children.empty() && base;
        const bool is_needed = each.find("type") && std::count(types.begin(), types.end(), read_type(each)) != 0;
        if (is_needed || is_first_entry) member.children.push_back(each.node());
      }
    }
    base = std::move(node);
  }
  return base.value();
}

Technology::Technology(const JsonValue& document, unsigned depth) : Technology(document, depth, nullptr) {
  for (const Entry& entry : entries_) {
    if (entry.document + 1 != documents_.size()) continue;
    if (entry.energy_pj) prices_in(*entry.energy_pj, entry);
    if (entry.data_energy_pj) prices_in(*entry.data_energy_pj, entry);
  }
}

const std::map<std::string, Formula>& Technology::prices_in(const PriceTable& table, const Entry& entry) const {
  if (!table.prices)
    table.prices = read_prices(read_in_full(table.table), read_sources(documents_[entry.document].at("sources")));
  return *table.prices;
}

Technology::Technology(const JsonValue& document, unsigned depth, std::nullptr_t) {
  document.check_version(1);
  document.allow_keys({"version", "extends", "name", "description", "voltage", "flow", "sources", "leakage_w_per_ge",
                       "components", "errors"});
  if (const auto base = document.find("extends")) *this = find(*base, depth + 1);
  is_built_in_ = false;
  documents_.push_back(document);
  const std::vector<Entry> inherited = std::exchange(entries_, {});
  name_ = document.at("name").string();
  if (const auto voltage = document.find("voltage")) voltage_v_ = voltage->quantity("V");
  if (const auto text = document.find("description")) description_ = text->string();
  const auto sources = read_sources(document.at("sources"));
  if (const auto leakage = document.find("leakage_w_per_ge")) leakage_w_per_ge_.emplace(*leakage, sources);
  for (const auto& each : document.at("components").elements()) {
    auto entry = read_entry(each, sources);
    const auto same = [&](const Entry& other) { return other.type == entry.type && other.when == entry.when; };
    if (std::any_of(entries_.begin(), entries_.end(), same)) {
      each.fail(fmt::format("a second entry for {}; tell them apart with \"when\"", in_quotes(entry.type)));
    }
    entry.document = documents_.size() - 1;
    entries_.push_back(std::move(entry));
    // A whole platform's error was measured without this entry.
    errors_.erase(
        std::remove_if(errors_.begin(), errors_.end(),
                       [](const ErrorEntry& error) { return error.figure == &PriceList::platform_energy_error; }),
        errors_.end());
  }
  entries_.insert(entries_.end(), inherited.begin(), inherited.end());  // of equal matches, the first holds
  if (const auto errors = document.find("errors")) read_errors(*errors);
}

void Technology::read_errors(const JsonValue& errors) {
  for (const JsonValue& each : errors.elements()) {
    each.allow_keys({"quantity", "figure", "scope", "against", "type", "when", "energy_model", "unseen_rows",
                     "mean_percent", "worst_percent", "rows_percent"});
    if (!each.find("figure")) continue;  // for the reader alone
    const auto scope = each.find("scope"), against = each.find("against");
    const bool is_own = scope && scope->choice("scope", {"component", "platform"}) == "component";
    ErrorEntry entry{&PriceList::area_error, {}, read_type(each), read_when(each), documents_.size() - 1, {}};
    entry.error = {std::abs(each.at("worst_percent").number()) / 100, against ? against->string() : ""};
    if (each.at("figure").choice("figure", {"area_ge", "energy_j"}) == "energy_j") {
      entry.figure = is_own ? &PriceList::energy_error : &PriceList::platform_energy_error;
      if (!is_own || each.find("energy_model")) entry.model = energy_model_of(each);
    }
    errors_.push_back(std::move(entry));
  }
}

// The last error that applies holds. One that was stated before the component's entry was replaced says nothing of it.
void Technology::state_errors(const Entry* entry, const PricedComponent& component, PriceList& list) const {
  for (const ErrorEntry& each : errors_) {
    const bool is_current = entry != nullptr && each.document >= entry->document;
    if (is_current && applies(each, component) && each.model.value_or(model()) == model())
      list.*each.figure = each.error;
  }
  if (!extrapolation_.empty()) list.energy_error = list.platform_energy_error = {};
}

void Technology::scale_to(const JsonValue& voltage) {
  if (!voltage_v_) voltage.fail(fmt::format("the technology {} states no voltage to scale from", in_quotes(name_)));
  const double volts = voltage.quantity("V");
  voltage_ratio_ = volts / *voltage_v_;
  if (!(voltage_ratio_ >= 0.5 && voltage_ratio_ <= 1.5)) {
    voltage.fail_expecting(
        fmt::format("{:g} V to {:g} V, beyond which scaling means nothing", 0.5 * *voltage_v_, 1.5 * *voltage_v_));
  }
  if (voltage_ratio_ == 1) return;
  extrapolation_ =
      fmt::format("energy is extrapolated from {:g} V to {:g} V: switching by the square, leakage in proportion",
                  *voltage_v_, volts);
}

Figure Technology::scaled(const Figure& figure, double factor) const {
  return extrapolation_.empty() || !figure.value ? figure
                                                 : Figure{*figure.value * factor, Provenance::modelled, extrapolation_};
}

Technology::Entry Technology::read_entry(const JsonValue& entry, const TechnologySources& sources) {
  Entry read;
  read.type = read_type(entry);
  read.when = read_when(entry);
  if (const auto circuit = entry.find("circuit")) {
    if (read.type != "ram" && read.type != "rom" && read.type != "flash") {
      circuit->fail("only a rom, a ram or a flash has a circuit model");
    }
    read.circuit = read_circuit(*circuit, sources);
    if (read.type == "flash") {
      entry.allow_keys({"type", "when", "circuit", "sense_pj"});
      read.sense_j = read_cost(entry.at("sense_pj")) * joules_per_picojoule;
      return read;
    }
  }
  if (const auto macros = entry.find("macros")) {
    if (read.type != "ram") macros->fail("only a ram is built of macros");
    for (const JsonValue& macro : macros->elements()) read.macros.push_back(read_macro(macro, sources));
    if (read.macros.empty()) macros->fail_expecting("at least one macro");
  }
  if (read.circuit || !read.macros.empty()) {
    entry.allow_keys({"type", "when", "macros", "circuit"});
    return read;
  }
  entry.allow_keys({"type", "when", "granule_bytes", "macros", "circuit", "area_ge", "leakage_w", "max_clock_hz",
                    "energy_pj", "data_energy_pj", "data_terms"});
  read.area_ge.emplace(entry.at("area_ge"), sources);
  if (const auto granule = entry.find("granule_bytes")) read.granule_bytes = granule->bytes(1, max_granule_bytes);
  if (const auto leakage = entry.find("leakage_w")) read.leakage_w.emplace(*leakage, sources);
  read.energy_pj = PriceTable{entry.at("energy_pj")};
  if (const auto clock = entry.find("max_clock_hz")) read.max_clock_hz.emplace(*clock, sources);
  const auto data = entry.find("data_energy_pj");
  if (data) read.data_energy_pj = PriceTable{*data};
  const auto terms = entry.find("data_terms");
  const auto stated = terms ? static_cast<ToggleTerms>(terms->integer(1, 2)) : ToggleTerms::first;
  if (data && !(data->node().children.empty() && unread_text(*data).empty())) read.terms = stated;
  return read;
}

const Technology::Entry* Technology::entry_for(const PricedComponent& component) const {
  const Entry* best = nullptr;
  for (const auto& entry : entries_) {
    if (applies(entry, component) && (!best || entry.when.size() > best->when.size())) best = &entry;
  }
  const auto like = component.parameters.find(priced_as_parameter);
  if (best != nullptr || like == component.parameters.end()) return best;
  return component.parameters.count(own_rtl::replaces_model) == 0 ? entry_for({like->second, {}, {}}) : nullptr;
}

ToggleTerms Technology::terms_for(const PricedComponent& component) const {
  const Entry* entry = entry_for(component);
  return entry != nullptr ? entry->terms : ToggleTerms::none;
}

const CircuitFigures* Technology::circuit_figures(const PricedComponent& memory) const {
  const Entry* own = entry_for(memory);
  if (own == nullptr) return nullptr;
  if (own->circuit) return &*own->circuit;
  for (const Entry& entry : entries_) {
    if (entry.circuit && entry.document == own->document) return &*entry.circuit;
  }
  return nullptr;
}

PriceList Technology::by_formulas(const Entry& entry, const PricedComponent& component,
                                  std::optional<std::uint64_t> bytes) const {
  const auto variables = variables_of(component, bytes);
  PriceList list;
  list.priced_bytes = bytes;
  list.area_ge = entry.area_ge.value().evaluate(variables);
  if (entry.max_clock_hz) list.max_clock_hz = entry.max_clock_hz->evaluate(variables).value;
  // A device's first terms are all among its current ones.
  const bool by_data = entry.terms != ToggleTerms::none && entry.terms <= terms_;
  for (const auto& [event, price] : prices_in((by_data ? entry.data_energy_pj : entry.energy_pj).value(), entry)) {
    (event == "clock" ? list.clock_j : list.events_j[event]) = price.evaluate(variables).times(joules_per_picojoule);
  }
  if (entry.leakage_w) {
    list.leakage_w = entry.leakage_w->evaluate(variables);
  } else if (!leakage_w_per_ge_) {
    list.leakage_w = Figure::unknown(fmt::format("{} has no leakage for {}", name_, subject_of(component)));
  } else {
    list.leakage_w = list.area_ge.value ? leakage_w_per_ge_->evaluate({}).times(*list.area_ge.value) : list.area_ge;
  }
  return list;
}

PriceList Technology::by_structure(const Entry& entry, const PricedComponent& component, std::uint64_t bytes) {
  const unsigned width_bits = component.memory.value().width_bits;
  if (!entry.circuit) return smallest_array(entry.macros, bytes, width_bits);
  if (!entry.macros.empty()) return banked_array(entry.macros, *entry.circuit, bytes, width_bits);
  if (entry.type == "flash") return embedded_flash(*entry.circuit, entry.sense_j, component, bytes);
  return entry.type == "rom" ? mask_rom(*entry.circuit, rom_shape(component, bytes))
                             : register_file(*entry.circuit, register_file_shape(bytes, width_bits));
}

PriceList Technology::prices(const PricedComponent& component) const {
  const auto* entry = entry_for(component);
  std::optional<std::uint64_t> bytes;
  if (component.memory) bytes = macro_bytes(*component.memory, entry ? entry->granule_bytes : 1);
  PriceList list;
  if (!entry) {
    list.priced_bytes = bytes;
    const auto has_type = [&](const Entry& each) { return each.type == lower_case(component.type); };
    const char* hint =
        component.parameters.count(own_rtl::identity) != 0 ? "; `eccvp characterize --platform` makes one"
        : !component.memory && std::any_of(entries_.begin(), entries_.end(), has_type) ? " with these parameters"
                                                                                       : "";
    list.area_ge = list.leakage_w = list.clock_j = list.events_j["*"] =
        Figure::unknown(fmt::format("{} has no entry for {}{}", name_, subject_of(component), hint));
  } else if (entry->area_ge) {
    list = by_formulas(*entry, component, bytes);
  } else {
    list = by_structure(*entry, component, bytes.value());
  }
  list.technology = name_;
  list.subject = subject_of(component);

  if (entry != nullptr && entry->type != lower_case(component.type)) mark_as_borrowed(list, entry->type);
  state_errors(entry, component, list);
  for (auto& [event, price] : list.events_j) price = scaled(price, voltage_ratio_ * voltage_ratio_);
  list.clock_j = scaled(list.clock_j, voltage_ratio_ * voltage_ratio_);
  list.leakage_w = scaled(list.leakage_w, voltage_ratio_);
  // Toggles without a price of their own are contained in the other events', so `*` must not match them.
  list.events_j.try_emplace(std::string(toggles_prefix) + '*');
  list.events_j.try_emplace(std::string(rtl::events::prefix) + '*');
  return list;
}

}  // namespace eccvp
