#include "app/window/dialogs/VariationDialog.h"

#include "app/window/dialogs/SettingsForm.h"
#include "inspector/model/text/Strings.h"

#include <QComboBox>

namespace walkerscope::ui {

VariationDialog::VariationDialog(const QString& title, const QString& verb, std::vector<ScenarioSource> scenarios,
                                 Use use, QWidget* parent)
    : FormDialog("variationDialog", title, verb, parent), m_scenarios(std::move(scenarios)), m_use(std::move(use)),
      m_choice(new QComboBox)
{
    m_choice->setObjectName("scenario");
    for (const ScenarioSource& source : m_scenarios)
        m_choice->addItem(qs(source.name));
    m_choice->setMaxVisibleItems(30);
    form().addRow("Scenario", m_choice);
    form().setRowVisible(m_choice, m_scenarios.size() > 1);
    connect(m_choice, &QComboBox::currentIndexChanged, this, &VariationDialog::rebuild);
    rebuild();
}

void VariationDialog::rebuild()
{
    const sim::ScenarioPtr scenario = loadScenario(m_scenarios[m_choice->currentIndex()], {});
    if (m_settings)
        form().removeRow(m_settings);
    m_settings = new SettingsForm(*scenario);
    form().addRow(m_settings);
}

void VariationDialog::useEveryChange()
{
    m_preview.setSingleShot(true);
    m_preview.setInterval(120);
    connect(&m_preview, &QTimer::timeout, this, [this] {
        try {
            if (std::exchange(m_previewed, m_settings->overrides()) != m_previewed)
                submit();
            complain({});
        } catch (const Error& error) {
            complain(qs(error.what()));
        }
    });
    connect(m_settings, &SettingsForm::changed, this, [this] {
        if (!m_preview.isActive())
            m_preview.start();
    });
}

void VariationDialog::submit()
{
    m_preview.stop();
    m_use(readScenarioInput(m_scenarios[m_choice->currentIndex()], m_settings->overrides()));
}

} // namespace walkerscope::ui
