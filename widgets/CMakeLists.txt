find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Network Svg PrintSupport)
set(NERVE_QCUSTOMPLOT_DIR "" CACHE PATH "A folder with qcustomplot.h and qcustomplot.cpp, where it has no package")
if(NERVE_QCUSTOMPLOT_DIR)
    add_library(qcustomplot STATIC ${NERVE_QCUSTOMPLOT_DIR}/qcustomplot.cpp ${NERVE_QCUSTOMPLOT_DIR}/qcustomplot.h)
    set_target_properties(qcustomplot PROPERTIES AUTOMOC ON)
    target_include_directories(qcustomplot SYSTEM PUBLIC ${NERVE_QCUSTOMPLOT_DIR})
    target_compile_options(qcustomplot PRIVATE $<$<BOOL:${MSVC}>:/bigobj>)
    target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
    add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
else()
    find_package(QCustomPlotQt6 REQUIRED)
    set(shared_plots QCUSTOMPLOT_USE_LIBRARY)
endif()

nerve_library(nerve_widgets USES Qt6::Widgets nerve_assist nerve_batch nerve_preview nerve_refactor nerve_teamwork
              PRIVATE Qt6::Network Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(nerve_widgets PROPERTIES AUTOMOC ON)
target_compile_definitions(nerve_widgets PRIVATE ${shared_plots} NERVE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(nerve_widgets PRIVATE <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDockWidget>
                          <QGraphicsItem> <QGraphicsView> <QHeaderView> <QLabel> <QMainWindow> <QMenu> <QMouseEvent>
                          <QPainter> <QTimer> <QToolButton> <QTreeWidget> <QUndoStack> <functional> <map> <set>)
if(NOT MSVC)
    # Widgets spend their time inside Qt, so more optimisation would only slow the build.
    target_compile_options(nerve_widgets PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

# Built in, so that the editor finds its icons, examples and templates wherever it runs.
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB bundled CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/examples/*.nerve.json
     ${resources}/templates/*.nerve.json)
qt_add_resources(nerve_widgets bundled PREFIX / BASE ${resources} FILES ${bundled})
qt_add_resources(nerve_widgets style PREFIX / FILES theme/style.qss)
