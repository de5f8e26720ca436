#pragma once

#include "inspector/model/Session.h"

#include <QFrame>

namespace walkerscope::ui {

/// While two runs are compared, says with what, which settings differ, and which findings went or came.
class ComparisonBar : public QFrame {
public:
    explicit ComparisonBar(Session& session);
};

} // namespace walkerscope::ui
