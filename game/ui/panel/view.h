/* The panel's view: draws a model without changing it. */
#pragma once

#include "ui/panel/pointer.h"

void panel_view_draw(const Canvas *canvas, const PanelModel *model, const PanelPointer *pointer);
