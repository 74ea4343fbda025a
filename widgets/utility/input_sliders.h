// A slider and a field for each input of a previewed reasoner.
#pragma once

#include <QScrollArea>

#include <optional>
#include <vector>

class QCheckBox;
class QLineEdit;
class QSlider;

namespace nerve::ui {

class InputSliders : public QScrollArea {
    Q_OBJECT
public:
    struct Entry {
        QString name;  // unique; the widgets' object names are "input:" or "value:" and this
        QString group; // a heading for the entries that share it
        QString caption;
        bool isBool = false;
        double least = 0;
        double most = 1;
        std::optional<double> value;
    };

    InputSliders();

    // Keeps the widgets while the inputs are the same.
    void present(std::vector<Entry> entries);

signals:
    void entered(int input, std::optional<double> value);

private:
    struct Controls {
        QSlider* slider = nullptr;
        QLineEdit* field = nullptr;
        QCheckBox* box = nullptr;
    };

    void rebuild();
    Controls makeControls(int input);

    std::vector<Entry> m_entries;
    std::vector<Controls> m_controls;
};

} // namespace nerve::ui
