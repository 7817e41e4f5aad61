# yaml-language-server: $schema=schema.json
# Sixteen-by-sixteen grids on which the text's rules alone stall.
version: 1
problem: sudoku
solvers: [dfs, dlx]
tags: [hard]
cases:
  - name: minimal-1
    grid: |
      M-BO-N--FEK---HG
      E------F-A-BD-I-
      ---L-O-HG-D--E--
      CDG------I-P-F--
      K-M-A-J-H-ON----
      -L-PM-O------C--
      --E--IN-A-F----H
      --------J----G-P
      --CBGJ-----LEO--
      -----D-AI-------
      -G-----EM---C--L
      PE----C-----J-MA
      D-----GL-K-M----
      O-A-IP-C--L-B-K-
      -F--BHD-------CI
      ---H--E--JPI----
    expect: unique
  - name: minimal-2
    grid: |
      -GA----D-------M
      I--EO-PA--LG---J
      --M-N--L--KAB-FI
      ----MBKJ--O---G-
      J-----LFI-------
      A-----J----CM---
      --CNKO-GF-B---E-
      -K-G------EL-I--
      K----NI----P-FC-
      ---C---------GMD
      --HJ-K----ANIB--
      -PNL----GH--OJA-
      ---F--AO--------
      ---I-L--OB-FG---
      -MB--JN--D-K----
      --PAE-M-CI------
    expect: unique
  - name: minimal-3
    grid: |
      P---------CIH-NB
      -----L-D---B---O
      J--E----L--A-I-D
      -GNCI-EBD----LMA
      --E--D--N---P---
      KN-O---L--E--F--
      -CPL------O--N--
      G---E-PK---HI-O-
      ----GM----AKOE-I
      --AGC--I---DJ---
      -M-H---E--------
      -J-------NLCDMH-
      LB-F--D--H-----N
      ----P-K-GF-----E
      ------JN-K---HG-
      -HGN---CBI----JF
    expect: unique
  - name: unsolvable-2
    grid: |
      ----------------
      ----ABC---------
      --------ABC-----
      ------------ABC-
      --A-------------
      --B-------------
      --C-------------
      ----------------
      ---A------------
      ---B------------
      ---C------------
      ----------------
      ----------------
      ----------------
      ----------------
      ----------------
    expect: none
  - name: sparse
    grid: |
      ----DO--F--C---A
      -OAC---P--------
      HDLN--------KI--
      ----M-G---P----B
      ----A--OK--H---F
      -A--G------PL-K-
      ---------L-N----
      --KP-----FGO-A--
      ---J-C-F---G---L
      --G--J-KHE---M--
      --B----GJ-------
      A--FO---P--L---D
      --I----J----D---
      --C--GO---K-A--M
      -----IPL---M-N--
      ----B-C-L----F--
    expect: multiple
