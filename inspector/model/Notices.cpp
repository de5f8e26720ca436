#include "inspector/model/Notices.h"

#include "protocol/base/Error.h"

namespace walkerscope::ui {

void Notices::attempt(const std::function<void()>& action)
try {
    action();
} catch (const Error& error) {
    complain(QString::fromUtf8(error.what()));
}

} // namespace walkerscope::ui
