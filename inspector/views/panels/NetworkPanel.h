#pragma once

#include "inspector/analysis/questions/Traffic.h"
#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

/// A sequence chart around the playhead, with time going down: a line for each machine, an arrow for each packet that
/// changed something, and a cross for each that was lost.
class NetworkPanel : public QWidget {
    Q_OBJECT

public:
    struct Arrow {
        analysis::Transfer transfer;
        QLineF line;
        QString title;
    };

    explicit NetworkPanel(Session& session);

    /// Returns the arrows that are in view.
    std::vector<Arrow> arrows();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Returns the machines to show, from left to right: the server between the selected client and a few others.
    std::vector<MachineId> machines() const;
    qreal xOf(const std::vector<MachineId>& machines, MachineId machine) const;
    qreal yOf(Tick tick) const;
    Tick tickAt(qreal y) const;
    std::optional<Arrow> arrowAt(QPointF point);
    MachineId machineNear(qreal x) const;
    bool isFocused(const Arrow& arrow) const;
    void zoom(double factor);
    /// Focuses the next or previous packet in view, or scrolls on if there is none.
    void goToPacket(Direction direction);
    /// Copies the focused packet or, if none is in view, all of them.
    void copyPackets();
    QStringList describe(const Arrow& arrow) const;
    void paintTimes(QPainter& painter) const;
    void paintArrows(QPainter& painter, const std::vector<Arrow>& arrows) const;

    Session& m_session;
    double m_secondsInView = 2;
    std::vector<analysis::Transfer> m_transfers;
    TickRange m_readTicks; ///< The ticks that m_transfers covers; empty when it is out of date.
    std::optional<QPointF> m_pointer;
};

} // namespace walkerscope::ui
