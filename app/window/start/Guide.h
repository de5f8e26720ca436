#pragma once

#include <QFrame>
#include <QPointer>
#include <QTimer>

class QLabel;
class QPushButton;

namespace walkerscope::ui {

class RunTab;

/// Leads a newcomer through the tour in a few steps. Each step points at a control, and ends when the user has used
/// it. The guide deletes itself when it is over.
class Guide : public QFrame {
public:
    explicit Guide(RunTab& tab);
    ~Guide() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum Step { Scrub, SwitchMachine, ReadInstrument, OpenFinding, Export, StepCount };

    void begin(int step);
    /// Goes on, if the guide is at this step.
    void finish(Step step);
    /// Returns the control that the step is about.
    QWidget* target() const;
    void follow();
    /// Runs the tour at full speed until it has a finding to show.
    void hurryToFinding(bool isWanted);

    RunTab& m_tab;
    int m_step = Scrub;
    std::string m_firstMachine;
    int m_hoverCount = 0; ///< For how many beats of the clock the mouse has been on an instrument.
    bool m_isHurrying = false;
    QLabel* m_count;
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_next;
    QPointer<QWidget> m_ring;
    QTimer m_clock;
};

} // namespace walkerscope::ui
