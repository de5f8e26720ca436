#pragma once

#include "inspector/model/Session.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QPainter>

namespace walkerscope::ui {

/// Marks the visible ticks in which nothing is known about a machine, with the reason where there is room. Lost and
/// damaged ticks get the warning colour.
void paintUnknown(QPainter& painter, const Session& session, const TimeScale& scale, MachineId machine,
                  const QRectF& area);
/// Marks the visible ticks in which the machine's clock is wrong, with a label where there is room.
void paintWrongClocks(QPainter& painter, const Session& session, const TimeScale& scale, MachineId machine,
                      const QRectF& area);

} // namespace walkerscope::ui
