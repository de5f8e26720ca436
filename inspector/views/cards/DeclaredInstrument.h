#pragma once

#include "inspector/model/CardRows.h"
#include "inspector/views/cards/InstrumentDrawing.h"

namespace walkerscope::ui {

/// A card that a game has declared.
class DeclaredInstrument : public InstrumentDrawing {
public:
    DeclaredInstrument(const Session& session, CardDeclaration declared);

    Content content() const override;

private:
    /// The values of one row at the playhead.
    struct Reading {
        const CardRow& row;
        std::optional<Value> value;
        std::optional<Value> serverValue; ///< The server's value, set only if it differs.
        QColor serverColour;
    };

    QStringList summary() const override;
    QStringList summaryOfOtherRun() const override;
    int contentHeight() const override;
    void drawBody(Canvas& canvas, QRectF area) override;

    std::optional<Value> valueOn(MachineId machine, const CardRow& row) const;
    QString textOn(MachineId machine, const CardRow& row) const;
    Reading read(const CardRow& row) const;
    void paintHeading(Canvas& canvas, QRectF line, const Reading& reading) const;
    void paintGauge(Canvas& canvas, const QRectF& area, const Reading& reading) const;
    void paintCurve(Canvas& canvas, const QRectF& area, const Reading& reading) const;
    void paintStrip(Canvas& canvas, const QRectF& area, const Reading& reading) const;
    void paintBits(Canvas& canvas, QRectF area, const Reading& reading) const;

    CardDeclaration m_declared;
};

} // namespace walkerscope::ui
