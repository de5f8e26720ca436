#include "inspector/walker/WalkerKind.h"

#include "inspector/walker/checks/WalkerAnalysis.h"
#include "protocol/walker/WalkerDescription.h"

namespace walkerscope::ui {

KindRegistration walkerKind()
{
    return {walkerDescription(), analysis::walkerAnalysis()};
}

} // namespace walkerscope::ui
