#pragma once

// One file each.

#include "app/cli/Command.h"

namespace walkerscope::commands {

Command attach();
Command bundle();
Command check();
Command diff();
Command exportRows();
Command find();
Command hunt();
Command importLogs();
Command info();
Command open();
Command record();
Command repair();
Command run();
Command scenarios();
Command screenshot();
Command serve();
Command tuning();
Command verify();
Command video();
Command why();

} // namespace walkerscope::commands
