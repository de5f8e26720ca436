#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// Who was sent a walker's explosion and who showed it, and what became of the crew, up to the playhead.
class ExplosionAudience {
public:
    explicit ExplosionAudience(const InstrumentData& data);

    /// Returns the height that all lines need; 0 before the walker has detonated.
    qreal height() const;
    void draw(Canvas& canvas, QRectF area, const InstrumentData& data) const;

private:
    struct Line {
        std::optional<MachineId> machine;
        QString who;
        QString what;
        bool isWrong;
        Tick tick;
    };

    void addPlayers(const InstrumentData& data, const Event& blast);
    void addCrew(const InstrumentData& data, const Event& blast);

    QString m_title;
    std::vector<Line> m_lines;
};

} // namespace walkerscope::ui
