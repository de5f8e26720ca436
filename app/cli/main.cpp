#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/walker/WalkerKind.h"

int main(int argc, char** argv)
try {
    using namespace walkerscope;
    using namespace commands;
    reportFailedWritesAsErrors();
    ui::registerKind(ui::walkerKind());
    const std::vector<Command> all{commands::open(), attach(), run(),        serve(),      record(),
                                   scenarios(),      tuning(), info(),       exportRows(), find(),
                                   check(),          why(),    diff(),       importLogs(), hunt(),
                                   bundle(),         verify(), screenshot(), video(),      repair()};
    return static_cast<int>(runCommandLine(all, argc, argv));
} catch (const std::bad_alloc&) {
    walkerscope::printMessage("out of memory");
    return static_cast<int>(walkerscope::Exit::Failed);
} catch (const std::exception& error) {
    walkerscope::printMessage(error.what());
    return static_cast<int>(walkerscope::Exit::Failed);
}
