#include "app/cli/CommandLine.h"

#include "protocol/base/Error.h"

namespace walkerscope::commands {
void refuseMistypedCommand(const CLI::App& program, std::string_view first)
{
    if (first.starts_with('-') || first.find_first_of("./\\=") != std::string_view::npos)
        return;
    std::vector<std::string> names;
    for (const CLI::App* command : program.get_subcommands({}))
        names.push_back(command->get_name());
    throw Error(unknownName("command", first, names));
}

CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& summary)
{
    CLI::App& command = *program.add_subcommand(name, summary)->group("Commands");
    // The top-level options belong to the window, so no command accepts them.
    for (CLI::Option* option : program.get_options())
        command.excludes(option);
    return command;
}

CLI::Option* addText(CLI::App& command, const std::string& names, const std::string& valueName, std::string& text,
                     const std::string& help)
{
    return command.add_option(names, text, help)->type_name(valueName);
}

CLI::Option* addList(CLI::App& command, const std::string& names, const std::string& valueName,
                     std::vector<std::string>& list, const std::string& help)
{
    CLI::Option* option = command.add_option(names, list, help)->type_name(valueName);
    return option->get_positional() ? option : option->expected(1)->allow_extra_args(false)->take_all();
}

void addCommaList(CLI::App& command, const std::string& names, const std::string& valueName,
                  std::vector<std::string>& list, const std::string& help)
{
    const auto store = [&list](const std::string& item) {
        if (!trimmed(item).empty())
            list.emplace_back(trimmed(item));
    };
    command.add_option(names, CLI::callback_t(), help)->type_name(valueName)->delimiter(',')->take_all()->each(store);
}

Exit runCommandLine(CLI::App& program, const std::vector<std::string>& arguments)
try {
    program.require_subcommand(0, 1);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.footer("Run \"walkerscope COMMAND --help\" for a command's options.\n"
                   "Exit status: 0 yes, 1 no, 2 bad usage, bad input or a failed write, 3 data missing or damaged.");
    // CLI11 takes the arguments in reverse order, without the program's name.
    program.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));
    return Exit::Yes;
} catch (const CLI::RuntimeError& ran) {
    return static_cast<Exit>(ran.get_exit_code());
} catch (const CLI::Success& request) {
    program.exit(request);
    return Exit::Yes;
} catch (const CLI::ParseError& error) {
    const auto named = program.get_subcommands();
    if (named.empty() && arguments.size() > 2)
        refuseMistypedCommand(program, arguments[1]);
    throw Error(fmt::format("{}; see \"walkerscope {}--help\"", error.what(),
                            named.empty() ? "" : named.front()->get_name() + ' '));
}

} // namespace walkerscope::commands
