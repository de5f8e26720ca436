#include "app/window/proof/HuntDialog.h"

#include "inspector/views/controls/Style.h"

#include <QRadioButton>
#include <QSpinBox>

namespace walkerscope::ui {

namespace {

QSpinBox* countBox(const char* name, int least, std::uint64_t value)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, 1'000'000'000);
    box->setValue(static_cast<int>(value));
    return box;
}

} // namespace

HuntDialog::HuntDialog(RunModel& model, QWidget* parent)
    : FormDialog("huntDialog", "Hunt for bugs", "Hunt", parent), m_model(model),
      m_inThisRun(new QRadioButton("Variations of this run: other networks, joining times and timing")),
      m_runs(countBox("huntRuns", 1, HuntPlan().runs)), m_seed(countBox("huntSeed", 0, HuntPlan().firstSeed))
{
    auto* random = new QRadioButton("Random scenarios of the built-in walkers");
    random->setObjectName("huntRandom");
    m_inThisRun->setObjectName("huntInThisRun");
    m_inThisRun->setEnabled(hasScenario(model.session));
    (m_inThisRun->isEnabled() ? m_inThisRun : random)->setChecked(true);
    form().addRow(wrappedLabel("A hunt simulates many runs and checks each one. It shrinks every bug that it finds to "
                               "a small case, which you can open while the hunt goes on."));
    form().addRow("Hunt in", m_inThisRun);
    form().addRow("", random);
    if (!m_inThisRun->isEnabled())
        form().addRow("",
                      wrappedLabel(model.scripts.mod()
                                       ? "To hunt in this mod, first scaffold one of its classes in the Source panel."
                                       : "This run has no scenario, so it cannot be varied.",
                                   "trouble"));
    form().addRow("Runs", m_runs);
    form().addRow("First seed", m_seed);
    setMinimumWidth(520);
}

void HuntDialog::submit()
{
    HuntPlan plan{.firstSeed = static_cast<std::uint64_t>(m_seed->value()),
                  .runs = static_cast<std::uint64_t>(m_runs->value())};
    if (m_inThisRun->isChecked())
        plan.source = scenarioSourceOf(m_model.session, m_model.sources);
    m_model.hunts.start(std::move(plan));
    emit m_model.session.commandWanted("showHunt");
}

} // namespace walkerscope::ui
