#include "app/cli/Command.h"

#include "app/cli/Console.h"
#include "app/runs/Build.h"
#include "protocol/model/Text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace walkerscope {
namespace {

template <typename Number>
std::optional<Number> readNumber(const Arguments& arguments, const std::string& key, Number least, Number most)
{
    if (!arguments.has(key))
        return std::nullopt;
    const auto number = parseNumber<Number>(trimmed(arguments.text(key)));
    if (!number || !(*number >= least && *number <= most))
        throw Error(fmt::format("{} must be a {}number from {} to {}, not {}", key,
                                std::is_integral_v<Number> ? "whole " : "", least, most,
                                inQuotes(arguments.text(key))));
    return number;
}

void declare(CLI::App& parser, const Option& option, Arguments& arguments)
{
    std::vector<std::string>& slot = arguments.slot(option.key());
    if (option.kind == Option::Flag) {
        parser.add_flag_callback(option.names, [&slot] { slot = {""}; }, option.help);
        return;
    }
    const bool many = option.kind == Option::Repeated || option.kind == Option::OneOrMore;
    const bool positional = !option.names.starts_with('-');
    const auto store = [&slot](const CLI::results_t& values) {
        slot = values;
        return true;
    };
    CLI::Option* declared = parser.add_option(option.names, store, option.help)->type_name(option.valueName);
    declared->required(option.kind == Option::Required || option.kind == Option::OneOrMore);
    if (many)
        declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (many && positional)
        declared->expected(1, -1)->allow_extra_args();
}

std::string commandList(const std::vector<Command>& commands)
{
    std::string text = "Commands:\n";
    for (const Command& command : commands) {
        if (!command.name.empty())
            text += fmt::format("  {:<12}{}\n", command.name, command.summary);
    }
    return text + "\nRun \"walkerscope COMMAND --help\" for a command's options.\n"
                  "Exit status: 0 yes, 1 no, 2 bad usage, bad input or a failed write, 3 data missing or damaged.";
}

} // namespace

std::string Arguments::text(const std::string& key, const std::string& fallback) const
{
    return has(key) ? list(key).back() : fallback;
}

std::vector<std::string> Arguments::commaList(const std::string& key) const
{
    std::vector<std::string> items;
    for (const std::string& value : list(key)) {
        for (const std::string_view item : split(value, ',')) {
            if (!trimmed(item).empty())
                items.emplace_back(trimmed(item));
        }
    }
    return items;
}

std::optional<std::int64_t> Arguments::integer(const std::string& key, std::int64_t least, std::int64_t most) const
{
    return readNumber(*this, key, least, most);
}

std::optional<double> Arguments::number(const std::string& key, double least, double most) const
{
    return readNumber(*this, key, least, most);
}

std::optional<Tick> Arguments::tick(const std::string& key, int tickRate) const
{
    try {
        return has(key) ? std::optional(parseTick(text(key), tickRate)) : std::nullopt;
    } catch (const Error& error) {
        throw Error(key + ": " + error.what());
    }
}

Exit runCommandLine(const std::vector<Command>& commands, int argc, char** argv)
{
    auto command = std::ranges::find(commands, argc > 1 ? argv[1] : "", &Command::name);
    const bool named = command != commands.end() && !command->name.empty();
    if (!named)
        command = std::ranges::find(commands, "", &Command::name);

    CLI::App parser(command->summary, named ? "walkerscope " + command->name : "walkerscope");
    if (!named) {
        parser.set_version_flag("--version", fmt::format("walkerscope {}", buildName()));
        parser.footer(commandList(commands));
    }
    Arguments arguments;
    for (const Option& option : command->options)
        declare(parser, option, arguments);
    try {
        parser.parse(argc - (named ? 1 : 0), argv + (named ? 1 : 0));
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return Exit::Yes;
    } catch (const CLI::ParseError& error) {
        // Something like "walkerscope recrod -o x" fails on its options, but its mistake is the command.
        if (!named && argc > 2 && !std::string_view(argv[1]).starts_with('-') &&
            std::string_view(argv[1]).find_first_of("./") == std::string_view::npos) {
            std::vector<std::string> names(commands.size());
            std::ranges::transform(commands, names.begin(), &Command::name);
            std::erase(names, "");
            throw Error(unknownName("command", argv[1], names));
        }
        throw Error(fmt::format("{}; see \"{} --help\"", error.what(), parser.get_name()));
    }
    return command->run(arguments);
}

} // namespace walkerscope
