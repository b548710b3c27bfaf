#include "backend/order.h"

#include <stdlib.h>

void order_set_stage(struct order *order, enum stage stage)
{
	order->package->sides[order->side].stage = stage;
	package_touch(order->package);
}

void order_give_up(struct order *order, enum ending_kind why)
{
	order->cannot_run = true;
	order->ending = why;
}

void order_free(struct order *order)
{
	strlist_free(&order->program.argv);
	strlist_free(&order->program.environment);
	free(order->program.folder);
}
