#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "eccvp/platforms/support/names.hpp"
#include "eccvp/platforms/workload/reference/workload_key.hpp"

namespace eccvp {

/// What firmware can tell about a platform. An image states its needs in the same terms.
struct PlatformTraits {
  struct Device {
    std::string type;
    std::uint64_t base = 0;
  };
  struct Ram {
    std::string space;
    std::uint64_t base = 0;
    std::uint64_t size = 0;
  };

  std::string isa;  ///< the name of its `Architecture`
  Names features;   ///< the processor's extensions, such as "mulacc"
  std::vector<Device> devices;
  std::vector<Ram> memory;
};

/// What `platform` lacks of `needs`, as in "a host-port at 0xf0"; empty if it lacks nothing.
Names unmet_needs(const PlatformTraits& needs, const PlatformTraits& platform);

/// "operation" and the keys that the operations declare, from the most general to the most particular.
const std::vector<WorkloadKey>& workload_keys();
/// Their names.
const Names& workload_key_order();

/// "point-mul secp256r1 protected-ladder operand-caching"
std::string describe(const WorkloadKeys& keys);

/// A built-in firmware image, which holds one operation.
struct ManifestEntry {
  std::filesystem::path file;  ///< which may not have been built
  PlatformTraits needs;
  WorkloadKeys keys;
  std::uint64_t rank = 0;  ///< the lowest is the default
  std::string measure;     ///< the operation's own function
  bool constant_time = false;
  Names derives;          ///< inputs that it makes itself, if the host sets `derive_<name>` in their place
  Names streams_in;       ///< inputs that the host port gives it, end to end; by default its operation's streams
  Names streams_out;      ///< outputs that it writes to the console, end to end
  Names checks;           ///< functions that refuse bad inputs and results, and so may branch on a secret to do that
  Names declared_public;  ///< functions and WHERE:BYTES, as `leakage --public` takes them
};

using Manifest = std::vector<ManifestEntry>;

/// Throws InputError if the file is missing or malformed.
Manifest read_manifest(const std::filesystem::path& file);

/// The images that the build has listed for an instruction set. Each has its own file, since every run reads one.
/// Those of added curves follow. Given an operation, it saves time by leaving out most images of the others.
Manifest built_in_manifest(const std::string& isa, const std::string& operation = "");

/// One image for each workload that the platform can run, the most preferred first: that which makes the most use
/// of the platform, then that of the lowest rank.
Manifest workloads_of(const Manifest& manifest, const PlatformTraits& platform);

/// A row of `eccvp list`: the workloads that differ only in curve or size.
struct WorkloadRow {
  std::string operation;
  std::string variant;  ///< hash, method, kernel and table
  Names sizes;          ///< curves, sets of parameters, or "1024 bits"
  bool constant_time = false;
};

std::vector<WorkloadRow> list_workloads(const Manifest& manifest, const PlatformTraits& platform);

}  // namespace eccvp
