#pragma once

#include "inspector/model/Session.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QPainter>

namespace walkerscope::ui {

/// Marks the ticks in view in which nothing is known of a machine, with the reason where there is room. Those that
/// are lost or damaged are drawn as trouble.
void paintUnknown(QPainter& painter, const Session& session, const TimeScale& scale, MachineId machine,
                  const QRectF& area);
/// Likewise, those in which its clock is wrong.
void paintWrongClocks(QPainter& painter, const Session& session, const TimeScale& scale, MachineId machine,
                      const QRectF& area);

} // namespace walkerscope::ui
