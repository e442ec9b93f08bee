"""Made-up lists in the layouts of books and spreadsheets, each with its kind."""

LISTS = {
    "from a PDF": (
        "class",
        """\
42
BELL KEEPER
“Somebody has to count the hours, and
somebody has to lose a few.”
You live among the ropes and the pigeons,
high above the Order’s offices. The city
trusts your bells; the NPC guards set their
watch by them. You decide when midnight
comes.
CORE TRAITS
RESISTANCES: Mind +2, Reputation
+1, Shadow +1
REFRESH: Make somebody important arrive
too late, or far too early.
SKILLS: Resist, Fix, Investigate
DOMAINS: Religion, Technology, High
Society
BONDS
• You have a street-level bond with the
ringers of the lower towers. Name three of
them, and say what is odd about each of
them, and why you owe them.
• You have a bond with another PC, whom
you once hid in the belfry. Who was after
them?
EQUIPMENT
Either:
• Iron clapper (D6, Brutal,
Tiring)
• Leather apron (Armour 2)
Or:
• Weighted rope (D3, Ranged, Stunning)
CORE ABILITIES
THE HOUR IS MINE. Time is an opinion. Once per
session, declare that it is an hour earlier or
later than everybody thought. The
GM decides who notices.
DEAF AS A POST. You have heard worse. Loud
noises never cause you stress.
ADVANCES
LOW
CHANGE RINGING. A code in every peal. Gain
the Academia domain. You can send a short
message to anybody in earshot who knows the
code.
ROPE WALKER. Heights are home. +1 Blood.
Roll with mastery when you climb, swing or
43
BELL KEEPER
fall.
PIGEON POST: [Occult] The birds owe you. Once
per situation, ask them one of these:
• Who came here?
• What did they carry?
They answer truthfully, but they are pigeons.
Note: they expect to be fed.
TOLL. [Divine] It tolls for them. Your attacks do
D6 damage and have the Ranged tag. Mark
D3 stress to Mind.
MEDIUM
CURFEW. Everybody goes home. Once per session,
empty a street. Anyone who stays needs good
equipment.
A VERY LONG NAME FOR A RATHER SMALL
TRICK. It is what it says. Gain the Deceive
skill.
Skills: you may swap one.
CRACKED BELL. Something is off. Ignore the ﬁrst
minor Mind fallout that you suffer each ses-
sion.
HIGH
THIRTEEN O’CLOCK. [Occult] There is an hour that
nobody else has. Step into it.
WHO’S THERE? You know every footstep. Ask the
GM.
SILENCE!  Nothing rings. Forever.
44
RAT QUEEN
Queen of What Is Left
They come when you whistle.
CORE TRAITS
RESISTANCES: Blood +1
SKILLS: Sneak
CORE ABILITIES
WHISTLE. They come.
""",
    ),
    "from a German PDF": (
        "class",
        """\
GLOCKENWART
Du lebst zwischen Seilen und Tauben, hoch über den
Dächern der Stadt. Die Wache stellt ihre Uhren nach
deinem Geläut.
KERNMERKMALE
WIDERSTÄNDE: Verstand +2, Ruf +1
AUFFRISCHEN: Lass jemanden zu einem wichtigen
Treffen zu spät kommen.
FERTIGKEITEN: Widerstehen, Flicken
DOMÄNEN: Religion, Hohe Gesellschaft
BINDUNGEN
• Du hast eine Bindung auf Straßenebene zu den
Glöcknern der unteren Türme.
AUSRÜSTUNG
• Klöppel (W6, Brutal) oder Seil (W3, Fernkampf)
• Lederschürze (Rüstung 2)
KERNFÄHIGKEITEN
DIE STUNDE GEHÖRT MIR. Zeit ist Ansichtssache. Ein-
mal pro Sitzung verschiebst du die Uhr um eine ganze
Stunde. Niemand bemerkt es, außer vielleicht der Mini-
ster. Dabei hilft dir deine gesamte bisherige
Ausrüstung.
FORTSCHRITTE
NIEDRIG
GRÖßENWAHN. Du bist wer. Erhalte die Domäne
Akademie. Ein- und Ausgänge kennst du alle.
MITTEL
SPERRSTUNDE. Alle gehen heim. Markiere W3 Stress auf
Verstand.
HOCH
DREIZEHN UHR. [Okkult] Eine Stunde, die niemand hat.
""",
    ),
    "without capitals": (
        "class",
        """\
Bell Keeper

You live among the ropes and the pigeons, high above the city.

Resistances: Mind +2
Skills: Resist, Fix

Core Abilities

The Hour Is Mine. Time is an opinion. Once per session, move it.

Deaf as a Post. You have heard worse.

Low Advances

Rope Walker
Heights are home. Roll with mastery when you climb.

Pigeon Post
The birds owe you.

Rat Queen

They come when you whistle.

Skills: Sneak
Core Abilities
Whistle: They come.
""",
    ),
    "abilities as CSV": (
        "ability",
        """\
My abilities;;;
;;;
Name;Klasse;Stufe;Beschreibung
Kosten;Koch;Kern;"Einmal pro Sitzung;
nenne ein Gift."
Flambieren;Koch;niedrig;Zünde es an.
Ablenken;;mittel;Für alle.
""",
    ),
    "classes as CSV": (
        "class",
        """\
Class,Skills,Domains,Resistances,Refresh,Equipment,Description
Cook,"Fix, Fight",Crime,"Blood +2",Feed one,"Ladle (D3), Apron",Feeds.
Sailor,Resist,Commerce,Mind +1,Sail,,Sails.
""",
    ),
    "gear as CSV": (
        "equipment",
        """\
Name,Damage,Tags,Cost
Sabre,D6,"Brutal, Showy",12
Rope,,,1
Knife,d3,,2
""",
    ),
    "opponents as CSV": (
        "opponent",
        """\
Name,Toughness,Armour,Skill,Weapon,Notes
Rat,3,0,1,Teeth (D3),Has friends
Guard,6,2,,"Club (D6, Brutal)",
""",
    ),
    "opponents": (
        "opponent",
        """\
## Watchman
Toughness: 6
Armour: 1
Weapon: Club (D3)
Bored, and cold.
## Hound (weak)
Bites.
""",
    ),
    "fallout as cells": (
        "fallout",
        """\
Name\tTrack\tSeverity\tEffect
Bleeding\tBlood\tMinor\tYou leak.
Broke\tSilver\tModerate\tNo coin.
""",
    ),
    "fallout from a PDF": (
        "fallout",
        """\
BLOOD
MINOR
BLEEDING: You are leaking. Every time that you act,
mark one more.
TIRED [Blood/Mind]: You are worn out.
MODERATE
BROKEN ARM. It hangs.
MIND
MINOR
PANICKED: Run.
SEVERE FALLOUT
DYING: [Blood] Choose one:
• Do a last thing.
• Bargain.
RUINED: [Silver, Reputation] All gone.
""",
    ),
    "in German Markdown": (
        "class",
        """\
# TÜRMERIN
*„Ich sehe euch alle.“*
## Kernmerkmale
**WIDERSTÄNDE:** Ruf +1, Schatten +2
**FERTIGKEITEN:** Verfolgen, Flicken
## AUSRÜSTUNG
Entweder:
• Fernrohr
Oder:
• Signalhorn (W3, Laut)
## KERNFÄHIGKEITEN
**WEITBLICK.** *Nichts entgeht dir.* Einmal pro Situation erkennst du ein Gesicht.
## FORTSCHRITTE
## Niedrig
**SCHWINDELFREI.** [Okkult] Du fällst nie.
Das gilt auch im Schlaf.
## Hoch
**ALARM.** Die Stadt erwacht.
""",
    ),
}
