"""The rules of betting in plain Python, to hold the table to."""

from collections import Counter

import naive3
from cardtable.zhajinhua import Betting, Category
from cardtable.zhajinhua import Hand as Cards


class Hand:
    """One hand. An action is a tuple of kind, stake and opponent."""

    def __init__(self, players, chips, cards, rules, betting):
        self.order, self.cards, self.rules, self.betting = list(players), cards, rules, betting
        self.chips = {name: stack - betting.ante * (name in players) for name, stack in chips.items()}
        self.pot, self.live, self.seen = betting.ante * len(players), list(players), set()
        self.stakes = [stake * betting.ante for stake in betting.stakes]
        self.stake, self.round, self.turn, self.asker, self.winners = self.stakes[0], 1, players[0], None, ()
        self.known = {name: set() for name in chips}
        self.known_at_end = {name: set() for name in chips}
        self.public, self.gone = set(), set()

    def price(self, player, stake):
        return stake * (2 if player in self.seen else 1)

    def may_look(self, player):
        return player not in self.seen and self.round > self.betting.blind_rounds

    def opponents(self, player):
        others, style = [name for name in self.live if name != player], self.betting.compare
        if self.round < self.betting.compare_from or self.round <= self.betting.blind_rounds:
            return []
        if self.betting.look_to_compare and player not in self.seen:
            return []
        if style == "anyone":
            return others
        if len(others) == 1:
            return [] if player in self.seen and others[0] not in self.seen else others
        before = self.live[self.live.index(player) - 1]
        return [before] if style == "sideshow" and {player, before} <= self.seen else []

    def offers(self):
        player = self.turn
        if player is None:
            return {}
        if self.asker is not None:
            return {(kind, None, None): 0 for kind in ("accept", "refuse", "fold")}
        price, higher = self.price(player, self.stake), [stake for stake in self.stakes if stake > self.stake]
        costs = {("fold", None, None): 0, ("call", None, None): price}
        if self.may_look(player):
            costs["look", None, None] = 0
        for stake in higher if self.betting.jumps else higher[:1]:
            costs["raise", stake, None] = self.price(player, stake)
        for other in self.opponents(player):
            costs["compare", None, other] = price * self.betting.compare_cost
        if self.betting.all_in and self.chips[player] < price:
            costs["all_in", None, None] = self.chips[player]
        return {action: cost for action, cost in costs.items() if cost <= self.chips[player]}

    def best(self, players):
        return [players[seat] for seat in naive3.winners([self.cards[name] for name in players], self.rules)]

    def compare(self, challenger, other):
        self.live.remove(other if self.best([challenger, other]) == [challenger] else challenger)
        known = self.known if self.betting.compare == "sideshow" else self.known_at_end
        known[challenger].add(other)
        known[other].add(challenger)

    def play(self, player, action):
        kind, stake, other = action
        if player == self.turn:
            cost = self.offers()[action]
            self.chips[player] -= cost
            self.pot += cost
        owner, were_live = self.turn if self.asker is None else self.asker, list(self.live)
        if kind == "look":
            return self.seen.add(player)
        if kind == "raise":
            self.stake = stake
        elif kind == "fold":
            self.live.remove(player)
        elif kind == "compare" and self.betting.compare == "sideshow" and len(self.live) > 2:
            self.asker, self.turn = player, other
            return
        elif kind in ("compare", "accept"):
            self.compare(owner, player if kind == "accept" else other)
        elif kind == "all_in":
            wins = all(self.best([player, name]) == [player] for name in self.live if name != player)
            self.live = [name for name in self.live if (name == player) == wins]
        if len(self.live) == 1:
            self.finish(self.live, [] if kind == "fold" else were_live)
        elif player in (self.turn, owner):
            self.pass_turn(owner)

    def pass_turn(self, owner):
        self.asker, seat, limit = None, self.order.index(owner) + 1, self.betting.pot_limit
        round_ = self.round + (not set(self.order[seat:]) & set(self.live))
        if round_ > self.betting.max_rounds or (limit and self.pot >= limit * self.betting.ante):
            return self.finish(self.best(self.live), self.live)
        self.round = round_
        self.turn = next(name for name in self.order[seat:] + self.order if name in self.live)

    def finish(self, winners, shown):
        share, odd = divmod(self.pot, len(winners))
        for place, name in enumerate(winners):
            self.chips[name] += share + (place < odd)
        self.pot, self.turn, self.winners, self.public = 0, None, tuple(winners), set(shown)
        category = Cards(self.cards[winners[0]], rules=self.rules).category
        if bonus := (self.betting.bonus or {}).get(category, 0) * self.betting.ante:
            self.public |= set(winners)
            paid = {name: min(bonus, self.chips[name]) for name in set(self.order) - self.gone - set(winners)}
            share, odd = divmod(sum(paid.values()), len(winners))
            for name, chips in paid.items():
                self.chips[name] -= chips
            for place, name in enumerate(winners):
                self.chips[name] += share + (place < odd)

    def may_know(self, player):
        """Whose cards `player` may know; None is a spectator."""
        if player not in self.order:
            return set(self.public)
        if self.turn is None:
            return self.public | self.known[player] | self.known_at_end[player] | {player}
        return self.known[player] | ({player} & self.seen)


class Evening:
    """Hand after hand. A player is an object, so that a name that comes back is someone else."""

    class Player:
        def __init__(self, name, chips):
            self.name, self.added = name, chips

    def __init__(self, chips, rules, betting, deal):
        self.players = [self.Player(name, stack) for name, stack in chips.items()]
        self.rules, self.betting, self.deal, self.earlier, self.at_start = rules, betting, deal, Counter(), []
        self.number, self.hand = -1, None
        self.start(self.players)

    def start(self, from_first):
        self.before, self.number = self.chips(), self.number + 1
        names = [player.name for player in from_first if self.before[player.name] >= self.betting.ante]
        cards = dict(zip(self.before, self.deal(len(self.before), self.number), strict=True))
        self.hand, self.at_start = (
            Hand(names, self.before, cards, self.rules, self.betting),
            list(self.players),
        )
        for player in self.players:
            player.added = 0

    def find(self, name):
        return next(player for player in self.players if player.name == name)

    def stack(self, player):
        return player.added + (self.hand.chips[player.name] if player in self.at_start else 0)

    def chips(self):
        if self.hand and self.hand.turn is not None:
            return {each.name: self.hand.chips[each.name] for each in self.players if each in self.at_start}
        return {player.name: self.stack(player) for player in self.players}

    def totals(self):
        totals = Counter({**dict.fromkeys([*self.before, *self.chips()], 0), **self.earlier})
        if self.hand.turn is None:
            totals.update({name: self.hand.chips[name] - stack for name, stack in self.before.items()})
        return dict(totals)

    def leave(self, name):
        player = self.find(name)
        if player in self.at_start and self.hand.turn is not None:
            self.hand.gone.add(name)
            if name in self.hand.live:
                self.hand.play(name, ("fold", None, None))
        self.players.remove(player)
        return self.stack(player)

    def next_hand(self):
        self.earlier = Counter(self.totals())
        anchor = self.hand.order[0] if self.betting.first == "next" else self.hand.winners[0]
        at = [player.name for player in self.at_start].index(anchor) + (self.betting.first != "winner")
        ring = self.at_start + [player for player in self.players if player not in self.at_start]
        self.start([player for player in ring[at:] + ring[:at] if player in self.players])

    def may_know(self, name):
        stayed = {player.name for player in self.players if player in self.at_start}
        newcomers = {player.name for player in self.players} - stayed if self.hand.turn is None else set()
        return self.hand.may_know(name if name in stayed else None) - newcomers


def random_house(generator):
    """`random_betting` with the options that an evening adds."""
    return random_betting(generator).replace(
        bonus={
            kind: generator.choice([1, 5, 50])
            for kind in generator.sample(list(Category), generator.randint(0, 6))
        },
        first=generator.choice(["next", "winner", "after_winner"]),
        look_to_compare=generator.random() < 0.3,
    )


def random_betting(generator):
    return Betting(
        ante=generator.choice([1, 1, 2, 7]),
        stakes=sorted(generator.sample(range(1, 12), generator.randint(1, 5))),
        jumps=generator.random() < 0.5,
        compare=generator.choice(["anyone", "last_two", "sideshow"]),
        compare_from=generator.randint(1, 3),
        compare_cost=generator.randint(1, 3),
        blind_rounds=generator.choice([0, 0, 0, 1, 2]),
        max_rounds=generator.choice([1, 2, 5, 20]),
        pot_limit=generator.choice([None, None, 1, 30, 200]),
        all_in=generator.random() < 0.6,
    )
