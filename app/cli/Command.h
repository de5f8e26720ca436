#pragma once

#include "protocol/model/Tick.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace walkerscope {

enum class Exit {
    Yes = 0,
    No = 1,
    Failed = 2,  ///< Bad usage, bad input or a failed write.
    Partial = 3, ///< It would be Yes, but data was missing or damaged.
};

struct Option {
    enum Kind { Flag, Optional, Required, Repeated, OneOrMore };

    std::string names; ///< "-o,--output", or in capitals for a positional argument.
    Kind kind;
    std::string valueName;
    std::string help;

    /// The last of its names, by which Arguments knows it.
    std::string key() const { return names.substr(names.rfind(',') + 1); }
};

/// What the user typed, by option. The readers throw Error naming the option.
class Arguments {
public:
    std::vector<std::string>& slot(const std::string& key) { return m_values[key]; }

    bool has(const std::string& key) const { return !list(key).empty(); }
    const std::vector<std::string>& list(const std::string& key) const { return m_values.at(key); }
    std::string text(const std::string& key, const std::string& fallback = {}) const;
    /// Each value split at commas.
    std::vector<std::string> commaList(const std::string& key) const;
    std::optional<std::int64_t> integer(const std::string& key, std::int64_t least, std::int64_t most) const;
    std::optional<double> number(const std::string& key, double least, double most) const;
    std::optional<Tick> tick(const std::string& key, int tickRate) const;

private:
    std::map<std::string, std::vector<std::string>> m_values;
};

struct Command {
    std::string name; ///< Empty for the program without a command.
    std::string summary;
    std::vector<Option> options;
    std::function<Exit(const Arguments&)> run;
};

/// Parses the command line and runs the command that it names.
Exit runCommandLine(const std::vector<Command>& commands, int argc, char** argv);

} // namespace walkerscope
