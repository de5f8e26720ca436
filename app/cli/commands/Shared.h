#pragma once

// Options and steps that several commands have.

#include "app/cli/Command.h"
#include "app/runs/Runs.h"
#include "inspector/analysis/Finding.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/store/OutputGuard.h"

namespace walkerscope::commands {

inline const Option fileOption{"FILE", Option::Required, "", "A recording (.wrec) or a bundle (.zip)"};
inline const Option scenarioOption{"SCENARIO", Option::Required, "", "A scenario file, a built-in's name, or a bundle"};
inline const Option setOption{"--set", Option::Repeated, "KEY=VALUE", "Change a scenario key, like rules=hardened"};
inline const Option jsonOption{"--json", Option::Flag, "", "Print JSON"};
inline const Option findingOption{"--finding", Option::Optional, "N", "The finding that check lists as number N"};
inline const Option fromOption{"--from", Option::Optional, "TICK", "First tick, or a time like 41:07.5"};
inline const Option toOption{"--to", Option::Optional, "TICK", "Last tick, or a time"};
inline const Option profileOption{"--profile", Option::Optional, "TOML",
                                  "Tuning, modules, expectations and replicated watches"};
inline const Option offsetOption{"--offset", Option::Repeated, "MACHINE=MS", "Add milliseconds to a machine's times"};
inline const Option machinesOption{"--machine", Option::Repeated, "M", "Only this machine"};
inline const Option entitiesOption{"--walker", Option::Repeated, "W", "Only this walker"};
inline const Option forceOption{"--force", Option::Flag, "",
                                "Let an output replace an input, or a file of another kind"};

inline Option outputOption(const std::string& valueName, const std::string& help)
{
    return {"-o,--output", Option::Required, valueName, help};
}

/// For a command that has --force and reads those files.
OutputGuard guardFrom(const Arguments& arguments, std::vector<Path> inputs);

/// With the overrides of --set. Prints its warnings.
sim::Scenario scenarioFrom(const ScenarioSource& source, const Arguments& arguments);

/// --from and --to. Throws Error if they leave none of the recording.
TickRange rangeFrom(const Arguments& arguments, const Recording& recording);

/// The one that --finding numbers. Throws Error.
analysis::Finding findingFrom(const Arguments& arguments, const analysis::Verdict& verdict);
/// Says on stderr what is missing or damaged within the range, and then turns Yes into Partial.
Exit withLosses(Exit status, const Document& document, const std::string& name, TickRange range = allTicks);

} // namespace walkerscope::commands
