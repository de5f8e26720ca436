#pragma once

#include "protocol/base/Text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace walkerscope::commands {

enum class Exit {
    Yes = 0,
    No = 1,
    Failed = 2,  ///< Bad usage, bad input or a failed write.
    Partial = 3, ///< The answer would be Yes, but data was missing or damaged.
};

/// Returns an options object for `command`, which calls `run` with it once the command line has been parsed.
template <typename Options>
Options& runWith(CLI::App& command, Exit (*run)(const Options&))
{
    const auto options = std::make_shared<Options>();
    options->command = &command;
    command.callback([options, run] { throw CLI::RuntimeError(static_cast<int>(run(*options))); });
    return *options;
}

CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& summary);

/// Adds an option with one text value. `names` is like "-o,--output", or in capitals for a positional argument.
CLI::Option* addText(CLI::App& command, const std::string& names, const std::string& valueName, std::string& text,
                     const std::string& help);
/// Adds an option that may be repeated, or any number of positional arguments.
CLI::Option* addList(CLI::App& command, const std::string& names, const std::string& valueName,
                     std::vector<std::string>& list, const std::string& help);
/// Adds an option that may be repeated, and whose values are split at commas.
void addCommaList(CLI::App& command, const std::string& names, const std::string& valueName,
                  std::vector<std::string>& list, const std::string& help);

/// Adds a number option with a range. It has its own validator, since CLI::Range lets NaN pass and CLI11 would read 010
/// as eight.
template <typename Number>
CLI::Option* addNumber(CLI::App& command, const std::string& name, const std::string& valueName, Number& number,
                       std::type_identity_t<Number> least, std::type_identity_t<Number> most, const std::string& help)
{
    const auto validate = [least, most](std::string& text) {
        const auto read = parseNumber<Number>(trimmed(text));
        if (!read || !(*read >= least && *read <= most))
            return fmt::format("must be a {}number from {} to {}, not {}", std::is_integral_v<Number> ? "whole " : "",
                               least, most, inQuotes(text));
        text = fmt::to_string(*read);
        return std::string();
    };
    return command.add_option(name, number, help)->type_name(valueName)->transform(CLI::Validator(validate, ""));
}

/// Throws Error if `first` looks like a command, and not like an option or a file. In "walkerscope recrod -o x", the
/// mistake is the command.
void refuseMistypedCommand(const CLI::App& program, std::string_view first);

/// Runs the command that the command line names. Throws Error.
Exit runCommandLine(CLI::App& program, const std::vector<std::string>& arguments);

} // namespace walkerscope::commands
