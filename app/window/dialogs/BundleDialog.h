#pragma once

#include "app/window/model/RunModel.h"
#include "inspector/views/controls/FormDialog.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace walkerscope::ui {

/// Makes a bug report of the finding in focus, else of the loop range, else of the seconds around the playhead. It
/// lists everything that the bundle will contain.
class BundleDialog : public FormDialog {
public:
    /// Throws Error.
    BundleDialog(RunModel& model, const QPixmap& screenshot, QWidget* parent);

private:
    void addTicksRow();
    void addFileRow();
    void addLogTextRows();
    void previewLogText();
    /// Returns whether the screenshot must be taken from the bundle, because the window may show lines, names and
    /// sources that the bundle leaves out.
    bool retakesPicture() const;
    /// Returns the range in the two tick fields. Throws Error.
    TickRange typedTicks() const;
    void listContents();
    void submit() override;

    RunModel& m_model;
    ViewState m_view;
    BugReport m_draft;
    QPixmap m_screenshot;
    QLineEdit* m_title;
    QPlainTextEdit* m_note;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QCheckBox* m_withScenario;
    QCheckBox* m_withScreenshot;
    QCheckBox* m_withSources = nullptr;  ///< Null unless the run had scripts.
    QCheckBox* m_withModels = nullptr;   ///< Null if no kind has a model.
    QCheckBox* m_withLogText = nullptr;  ///< Null for the built-in simulation, which has no log text.
    QPlainTextEdit* m_logText = nullptr; ///< Null whenever m_withLogText is.
    QLabel* m_contents;
    QLineEdit* m_file;
    QString m_mayReplace; ///< The file that the user has agreed to overwrite.
};

} // namespace walkerscope::ui
