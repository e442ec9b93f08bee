"""One made-up character in many layouts. Each must give the same values."""

EXPECTED = {
    "name": "Mirel Oske",
    "class": "Bell Ringer",
    "background": "Kitchen hand",
    "skills": {"Fight", "Sneak"},
    "domains": {"High Society", "Occult"},
    "slots": {"blood": 1, "shadow": 3},
    "stress": {"mind": 2},
    "armour": 2,
    "refresh": "Wake a whole street",
    "items": [
        ("bond", "Old Tamsin"),
        ("class_ability", "Toll", 1, "session"),
        ("equipment", "Rope"),
        ("mastery", "Rooftops"),
        ("weapon", "Clapper", "d6", "Brutal"),
    ],
}

LAYOUTS = {
    "headings": """\
# Character Sheet
## Mirel Oske (she/her)
**Class** Bell Ringer

**Durance** Kitchen hand

## Refresh
Wake a whole street

## Skills
- [x] Fight
- [ ] Fix
- [X] sneak

## Domains
| Domain | |
|---|---|
| Academia | |
| High society | ✓ |
| Occult | ✔️ |

## Knacks
- Rooftops

## Resistances
| Free Slots | Resistance | Stress |
| --- | --- | --- |
| 1 | Blood | |
| | Mind | 2 |
| 3 | Shadow | - |
| 2 | Armor | |
| Total Stress | | 2 |

## Equipment
### Tools
- Rope
<!-- - Crossbow (d8, Ranged) -->
- ~~Lantern~~
### Weapons
- Clapper *(d6, Brutal)*

## Bell Ringer Abilities
### Toll [Divine] - Low
*They all look up.* +1 Shadow. `Once per session`, stop a crowd.

Armour 3 does not help them.

## Bonds
### Old Tamsin
Blood is thicker, she says.
### ???
""",
    "open tables": """\
# Mirel Oske, She/her
- Primary Class: Bell Ringer
- Durance - Kitchen hand

## Skills/Domains/Knacks
| * | Skills
|---|-------
|   | Compel - *ask, order*
| S | Fight - *hit, and/or duck*
| S | Sneak - *hide*
|---|-------
| * | Domains
|---|-------
| D | High Society - *the rich*
|   | Low Society - *the rest*
| D | Occult - *the odd*
|---|-------
| * | Knacks
|---|-------
| S | Rooftops
|---|-------

## Stress
| Slots | Resistance | Description | Stress
|-------|------------|-------------|---
|     O | Blood      | Cuts, 2 or more | -
|       | Mind       | *Nerves* | 2
|   OOO | Shadow     | *Cover* |
|    OO | Armor      | *Coat*
|-------|-|----------|------
| Bonds   | Stress
|---------|-----
| Old Tamsin | -
| **???**
|---------------
| Refresh
|---------------
| Wake a whole street
|---------------

## Gear
Item | Tags | Damage
--- | --- | ---
Clapper | Brutal | D6
Rope | |

## Abilities
- **Toll** (1/session) Stop a crowd.
  - Even a mob.
- none

## Bonds
### Old Tamsin - Individual
Taught me.

# Cheat sheet
## Knacks
A knack gives mastery.
## Stress
- Blood 9
""",
    "boxes": """\
╔══════════════════════════╦══════════════════════════╗
║ Table - ?                ║ Mirel Oske, She/Her      ║
╠══════════════════════════╬═══════╤════════╤═════════╣
║ Core                     ║ Slots │ Track  │ Stress  ║
╟──────────────────────────╫───────┼────────┼─────────╢
║ Class - Bell Ringer      ║ ....O │ Blood  │         ║
║ Durance - Kitchen hand   ║ ..... │ Mind   │ XX      ║
║ Home - ?                 ║ ..OOO │ Shadow │         ║
║                          ║ ...OO │ Armor  │         ║
╠═══╤══════════════════════╬═══╤═══╧════════╧═════════╣
║ * │ Skills               ║ * │ Domains              ║
╟───┼──────────────────────╫───┼──────────────────────╢
║ S │ Fight - *hit*        ║   │ Crime - *rob*        ║
║   │ Fix - *mend*         ║ D │ High Society         ║
║ S │ Sneak - *hide*       ║ D │ Occult               ║
╠═══╪══════════════════════╬═══╪══════════════════════╣
║ * │ Reminders (per day)  ║ * │ Knacks               ║
╟───┼──────────────────────╫───┼──────────────────────╢
║ S │ TOLL                 ║ K │ Rooftops             ║
║   │                      ║   │ ? - ?                ║
╠═══╪══════════════════════╩═══╧══════════════════════╣
║ * │ Bonds (Player/Street)                           ║
╟───┼─────────────────────────────────────────────────╢
║ P │ [somebody who owes you. Who, and for what]      ║
║ I │ Old Tamsin                                      ║
╠═══╧═════════════════════════════════════════════════╣
║ Gear                                                ║
╟─────────────────────────────────────────────────────╢
║ · Clapper (*d6, Brutal*)                            ║
║ · Rope                                              ║
╠═════════════════════════════════════════════════════╣
║ Abilities - Bell Ringer                             ║
╟─────────────────────────────────────────────────────╢
║ · Toll (1/Session) - Stop a crowd; whoever goes     ║
║   on rolls Resist+Occult                            ║
╠═════════════════════════════════════════════════════╣
║ Refresh                                             ║
╟─────────────────────────────────────────────────────╢
║ · Wake a whole street                               ║
╠═════════════════════════════════════════════════════╣
║ Journal - first night                               ║
╟─────────────────────────────────────────────────────╢
║ ·
╚═════════════════════════════════════════════════════╝
""",
    "two boxes": """\
Mirel Oske
┌─────────┬──────────────┐  ┌────────┬───────┬────────┐
│ Class   │ Bell Ringer  │  │        │ Slots │ Stress │
│ Durance │ Kitchen hand │  │ Blood  │ 1     │ 0      │
│ Armour  │ 2            │  │ Mind   │       │ 2      │
└─────────┴──────────────┘  │ Shadow │ 3     │        │
                            └────────┴───────┴────────┘

+-------+---+--------------+---+
| Skill |   | Domain       |   |
+-------+---+--------------+---+
| Fight | x | Crime        |   |
| Fix   |   | High Society | x |
| Sneak | x | Occult       | x |
+-------+---+--------------+---+

KNACKS
Rooftops

EQUIPMENT
Clapper: D6, Brutal
Rope

ABILITIES
Toll: Once a session, stop a crowd.

BONDS
Old Tamsin

REFRESH
Wake a whole street
""",
    "chat message": """\
```
Name: Mirel Oske | Class: Bell Ringer | Durance: Kitchen hand
Skills: Fight, Sneak   Domains: High Society & Occult
Knack: Rooftops
Resistances: +1 Blood, +3 Shadow
Stress: Mind 2
Armor 2
Gear: Rope, Clapper (D6, Brutal)
Abilities: Toll (once per session)
Bonds: Old Tamsin
Fallout: none
Refresh: Wake a whole street
```
""",
    "nested list": """\
- **Name:** Mirel Oske
- **Class:** Bell Ringer
- **Background:** Kitchen hand
- **Skills:**
    - Fight
    - Sneak
- **Domains**
    - High Society
    - Occult
- **Free slots**
    - Blood: 1
    - Shadow: 3
- **Stress**
    - Mind: 2
- **Armour:** 2
- **Equipment:**
    - Rope
    - Weapons
        - Clapper [d6, Brutal]
- **Knacks:** Rooftops
- **Abilities:**
    1. Toll — once per session, stop a crowd
- **Bonds:**
    - Old Tamsin: my teacher
- Favourite dish: eel
- **Refresh:** Wake a whole street
""",
    "front matter": """\
---
name: "Mirel Oske"
class: Bell Ringer
durance: Kitchen hand
skills: [Fight, Sneak]
domains:
  - High Society
  - Occult
armour: 2
---
Knacks
------
Rooftops

|            | Blood | Mind | Silver | Shadow |
|------------|-------|------|--------|--------|
| Free slots | 1     | 0    |        | 3      |
| Stress     |       | 2    |        |        |

=== Gear ===
• Rope
• Clapper (D6, Brutal)

**Abilities**

**Toll**
Once per session, stop a crowd.

**Bonds**
* Old Tamsin

> **Refresh:** Wake a whole street
""",
    "whole sets": """\
Mirel Oske's character sheet
============================
Class Bell Ringer
Durance Kitchen hand
Refresh Wake a whole street

## Skills
Compel, Deceive, **Fight**, Fix, Investigate, Pursue, Resist, **Sneak**, Steal

## Domains
☐ Academia ☐ Crime ☑ High Society ☐ Low Society ☑ Occult

## Resistances
Blood: 0 stress, 1 free slot
Mind: stress 2
Shadow ○○○
Armour ○○

## Masteries
Rooftops

## Weapons
### Clapper (D6, Brutal)
Cast from a bell.

## Inventory
Rope

## Advances
### Core
- [x] Toll: 1x per session
- [ ] Knell: not taken yet

## Bonds
Old Tamsin (individual)
""",
    "German": """\
# Charakterbogen: Mirel Oske (sie/ihr)
**Klasse**: Bell Ringer
**Hintergrund**: Kitchen hand

## Fertigkeiten & Kompetenzen
Kaempfen: ja
Täuschen: nein
x Schleichen
Oberschicht ✓
Okkultes (x)

## Widerstände
| Widerstand | Belastung | Freie Kästchen |
|:-|:-:|-:|
| Blut | | [ ] |
| Geist | ●● | |
| Deckmantel | 0 | [ ] [ ] [ ] |
| Rüstung | | 2 |

## Auszeichnungen
- Rooftops

## Ausrüstung
Waffen:
- Clapper (W6, Brutal)

Sonstiges:
- Rope
- (noch nichts)

## Klassentalente
### Toll
Einmal pro Sitzung hält eine Menge inne.

## Bindungen
- Old Tamsin

## Erquickung
- Wake a whole street
""",
    "from a PDF": """\
BELL RINGER – Mirel Oske
You ring the hours, and now and then you
lose one.
RESISTANCES: Shadow +3, Blood
+1
STRESS: Mind 2
ARMOUR: 2
DURANCE: Kitchen hand
REFRESH: Wake a
whole street
KNACKS: Rooftops
SKILLS: Fight, Sneak
DOMAINS: Occult, High
Society
BONDS
• (Individual) Old Tamsin
EQUIPMENT
• Clapper (D6,
Brutal)
• Rope
ABILITIES
TOLL. They all look up. Once per ses-
sion, stop a crowd that has no special
equipment.
""",
}

SPREADSHEETS = {
    "lists side by side": """\
,,,,,,,,,,,
,Player,,Noor,,,,,,,Abilities,
,Character Name,,Mirel Oske,,,,,,,Toll (1/session),
,Class,,Bell Ringer,,,,,,,,
,Durance,,Kitchen hand,,,,,,,,
,,,,,Skills,,Domains,,,,
,Resistance,Free Slots,Stress,,TRUE,Fight,FALSE,Crime,,,
,Blood,1,0,,FALSE,Fix,TRUE,High Society,,,
,Mind,0,2,,TRUE,Sneak,TRUE,Occult,,,
,Shadow,3,0,,,,,,,,
,Armour,2,,,,,,,,,
,,,,,,,,,,,
,Knacks,,Equipment,,,Refresh,,,Bonds,,Stress
,Rooftops,,"Clapper (D6, Brutal)",,,Wake a whole street,,,Old Tamsin,,0
,,,Rope,,,,,,,,
""",
    "German, with semicolons": """\
Name;Mirel Oske;;;
Klasse;Bell Ringer;;Dienstzeit;Kitchen hand
Fertigkeiten;Kämpfen;Schleichen;;
Auffrischen;Wake a whole street;;;
;;;;
;Blut;Verstand;Schatten;Rüstung
Freie Kästchen;1;0;3;2
Stress;0;2;0;
;;;;
;Domänen;;;
WAHR;Hohe Gesellschaft;;;
FALSCH;Verbrechen;;;
WAHR;Okkult;;;
;;;;
Ausrüstung;Fähigkeiten;Bindungen;Kniffe;
"Rope
Clapper (W6, Brutal)";"TOLL
Einmal pro Sitzung hält eine Menge inne.";Old Tamsin;Rooftops;
""",
    "one pasted row": (
        "Name\tClass\tDurance\tSkills\tDomains\tFree slots\tStress\tArmour\tRefresh\tGea"
        "r\tKnacks\tAbilities\tBonds\nMirel Oske\tBell Ringer\tKitchen hand\tFight, Sn"
        "eak\tHigh Society, Occult\tBlood 1, Shadow 3\tMind 2\t2\tWake a whole stree"
        "t\tRope, Clapper (D6, Brutal)\tRooftops\tToll (1/session)\tOld Tamsin\n"
    ),
}
