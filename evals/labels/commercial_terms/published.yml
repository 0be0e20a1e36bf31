# Model-made labels for 25 published terms of service and licence agreements. Their text is not here: each key names a
# file in ScanCode LicenseDB (nexB and contributors, CC BY 4.0), and each sentence is given by a checksum.
# A sentence that is not listed is on no topic, and one under [skip] is left out.
adcolony-tos-2022:
  provider: [AdColony]
  customer: [Developer]
  sentences: {'[term open_ended] -': 62d0ed95, '[termination suspension] customer': e64f2806 35ebeace, '[termination] customer': ec37c25d,
    '[termination at_will] customer': 2ccd11ac, '[termination at_will] provider': 7c4f5a0f, '[discontinue ?suspension] customer': a95393d0,
    '[cap cap_exception] both': 2e6aa355, '[cap_exception no_damages] both': 575b3c06, '[no_warranty] customer': ea0bcfd0,
    '[indemnity] customer': df44bf20, '[indemnity] provider': df6bef89, '[data_use ?wide_data_use] customer': 1964ad08
      f1bdc27f c259c5b0, '[changes denial] -': 9d9c6fc4, '[routine] customer': 0ff448b7, '[skip] -': 4b5d347a ef6c07da
      d2318529 a9fe8135 ed242a58}
google-maps-tos-2020-05-06:
  provider: [Google]
  customer: []
  sentences: {'[term open_ended] -': 51de1f24, '[price] customer': 11382bfc, '[payment] customer': 64a29428 9f1a20df
      1f634329, '[late suspension termination] customer': 41d07d92, '[no_refund] customer': 51e50045, '[termination] customer': 338089a0
      fdac106d, '[termination] both': d5c37b0c, '[termination ?at_will] -': 14b2bb00, '[termination at_will] customer': ab4a9a0e,
    '[termination at_will] provider': 6cb28d03, '[suspension] customer': 2fdd0038 ac708b78 571059fd 02e68249, '[discontinue ?suspension] customer': 28b15aa5,
    '[cap] both': ade2d41d, '[cap_exception] both': db8f08ad, '[no_damages] both': 579b07b2, '[indemnity] customer': f3b8a8fb,
    '[indemnity] provider': 5a51877e, '[data_use ?wide_data_use] customer': 9420bcb8, '[data_use wide_data_use] customer': 88ceef17,
    '[changes uplift] customer': 02a171af, '[?changes] customer': d81d4e2b e41a5484, '[changes denial] -': 3fb881b5,
    '[arbitration] both': 7e567d5b, '[?arbitration] -': b37b0476, '[routine] customer': 3c6b38bc, '[skip] -': 9b4b3991
      cbb455ff 21bc477c 3e999cc0 4a95fc08 df7d9391}
oculus-sdk-2020:
  provider: [Oculus]
  customer: []
  sentences: {'[term open_ended] -': a831f2c8, '[termination suspension] customer': db0dcae6, '[discontinue ?suspension] customer': 264588af
      5f79edee, '[cap] customer': da52113a, '[no_damages] customer': 5ba177e7, '[?no_damages] customer': a7b0e1e6
      2352c55e, '[no_warranty] customer': c07165a6, '[indemnity] customer': 20b092bf, '[changes] customer': 766c1226
      0512f8ac, '[?changes] customer': fc766488, '[arbitration] both': 3d554d1a c63133b7 8d21c416, '[?arbitration] -': f1b4c9c9
      1a1ac038, '[routine] customer': 3c8802d9 2c0c7ab3, '[skip] -': 1f647fb4}
qt-commercial-agreement-4.4.1:
  provider: [Qt Company]
  customer: [Licensee]
  sentences: {'[term open_ended] -': 1a2abc3a, '[renewal] customer': 65d597ca 903c873e, '[price] customer': dc21932b
      764d08b3, '[uplift] customer': 24bbc912, '[payment] customer': d89bbe65, '[late] customer': 3d1df178, '[no_refund] customer': 5495ce97,
    '[termination] both': 78728a90 8bcf8f08, '[termination ?at_will] -': ca320f71, '[suspension] customer': c959c90b,
    '[cap cap_exception] both': dd532e6b, '[cap_exception no_damages] both': f3422992, '[no_warranty] customer': 2d7d0a28,
    '[data_use] customer': 2352c9e1, '[?changes] customer': fc601adb, '[changes denial] -': 95ade0bd, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': e51959da
      0aa36c49 34688df1 49bd9387, '[arbitration] both': 5f43d160 cbf89592, '[?arbitration] -': 911f9b44 00b803aa,
    '[audit] customer': 30853164 cc4eac5c, '[routine] customer': 4cede77f 10c0a321 bfc22ba8, '[skip] -': c312fca1
      54436282 7b394048 a841c42f caf52fcc 31a8d268 f461b5d9 a842d1d5 2bc46309 43153f10}
splunk-sla:
  provider: [Splunk]
  customer: []
  sentences: {'[term open_ended] -': 5da4f1eb, '[term] -': 20add09a 386a20b7, '[renewal] customer': dda23d59, '[price] customer': 657eab52,
    '[price payment] customer': e1be05b3, '[payment] customer': c06522c4, '[no_refund] customer': 155878dd 96d2b73b
      5601cd11, '[termination] customer': 96ef370d 1514e8af de4de4e3, '[termination] both': e2a8537e c7750f94, '[discontinue ?suspension] customer': a0ff69fc,
    '[cap] customer': 1eb33ac7, '[no_damages] customer': 0a7fae2d, '[no_warranty] customer': 74f6daa3, '[indemnity] customer': 37a01fa8,
    '[indemnity] provider': 82f80164, '[data_use ?wide_data_use] customer': e05e3524 0fb4b415, '[changes denial] -': da79221b,
    '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': dfad224b 81645761
      c75e4ff3 3b240794 76a060f0 d7e0f1bf, '[audit] customer': c469ae59, '[?audit] customer': 18aa4cec, '[routine] customer': 996cc5a0
      7a4bc1f4, '[skip] -': 4d4e35ad 1591bfc4 963076d6 eb393bf1 f588cd85 4167bba4 90d3d741}
ag-grid-enterprise:
  provider: [Licensor]
  customer: [Licensee]
  sentences: {'[term] -': b91449d0 f3ec89b5, '[renewal denial ?term] -': 9608d658, '[payment] customer': e4fdae8f
      88dc8699, '[termination] both': a5ac3403, '[termination ?at_will] -': aa9729cb, '[cap] both': 07100095, '[cap_exception] both': 94f0319e,
    '[no_damages] both': 55171a1d, '[no_warranty] customer': 05cdaca2, '[indemnity] provider': da34e53f, '[data_use] customer': 07374690
      beeed4d3, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': c5e3377f
      b20f8e1e, '[skip] -': 31829473 79b8e5b6 2e5049db 9c5f98ea 2455d504 3e6a6b84}
anaconda-tos-2024-03-30:
  provider: [Anaconda]
  customer: []
  sentences: {'[term] -': 9bd0cd72, '[renewal] customer': 038dd1fb, '[price] customer': ad6f2e41, '[uplift] customer': c5bf0886,
    '[payment] customer': 574e6d08, '[late] customer': 7674474e, '[no_refund] customer': ca75686c 44468429, '[termination suspension] customer': ae95bc02,
    '[termination] customer': 1f64745b, '[termination] both': ed5ee649, '[discontinue ?suspension] customer': 842133ce,
    '[cap cap_exception] both': c5fb8f7b, '[cap_exception routine] both': 744676a6, '[cap_exception no_damages] both': d6328837,
    '[?no_damages] customer': 58c1d3d7 f43cc9cc, '[indemnity] customer': 8a7e908b, '[indemnity] provider': 97ed351b
      0f11e8b6, '[data_use] customer': 98a92a89, '[data_use ?wide_data_use] customer': 234a5a2c d39eb522, '[data_use wide_data_use] customer': 734427b7,
    '[changes] customer': 2e03ddf5, '[?changes] customer': 65b0f801, '[?data_loss] customer': 57e7054b d7cdbaeb,
    '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 2332ddc6, '[?arbitration] -': 5407a9dd,
    '[audit] customer': eeca70fe, '[?audit] customer': ca7d5fb7, '[exit_fee] customer': c806bfd3, '[routine] customer': 95c3f727
      00ea29e2 fed93e36, '[skip] -': 3b2eb4d8 36305813 cbd13c4c 9c8b0249 a4bed930 ef3656be db19c9ca 570c7548 40a6753c
      41bd864e 179ca82d bb6f80fd d40951ab 614e06d2}
appsflyer-framework:
  provider: [AppsFlyer]
  customer: [Company]
  sentences: {'[term] -': 321b93b3, '[renewal] customer': 39f0a7d1, '[price] customer': 04e8b72e, '[payment] customer': 57e98348,
    '[late] customer': cf5f18e9, '[no_refund data_return] -': 6b0965a8, '[termination] both': bb76e525, '[termination ?at_will] -': 0ab1d81c,
    '[cap cap_exception] customer': d54c3d63, '[cap ?cap_exception] customer': ff73a16e, '[no_damages] customer': 8b2c3d85,
    '[no_warranty] customer': 87570f2e, '[indemnity] customer': 8aee2e8b, '[indemnity] provider': 828458e8, '[data_use wide_data_use] customer': fb3617d3,
    '[data_use denial] provider': 74468e0e, '[changes] customer': 260a8acf 41a41e4f, '[?changes] customer': 3206c849
      626b6ad5, '[changes denial] -': e7201ef9, '[?data_loss] customer': 44fc3cbc, '[skip] -': 9b5de926 6ea0a4ed
      788e9bbc 602a5999}
sencha-commercial-3.17:
  provider: [Sencha]
  customer: []
  sentences: {'[term] -': fcfd6c8f 3e6cf078, '[renewal] customer': fc60121a, '[renewal denial ?term] -': 86a2ef61
      d04bda5e, '[payment] customer': e7258db4 2a5c6a2c, '[termination] customer': d060d289, '[cap] customer': 8cc9579d,
    '[no_damages] customer': 409c3503, '[no_warranty] customer': 6fba66a6, '[indemnity] customer': 01a3f888, '[data_use ?wide_data_use] customer': 72c43ad1
      143053d4, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 5cb69674
      8a73c804 5aa2c39e e12314c9 bbbae61e 66306f9d, '[audit] customer': e20966c8, '[routine] customer': 284bc2be,
    '[skip] -': 20a57a48 71e239fc 7b106238}
splunk-mint-tos-2018:
  provider: [Splunk]
  customer: []
  sentences: {'[term] -': 55cc2e36, '[renewal] customer': 972138c1, '[no_refund] customer': 1c50d6ca 1b75fcfc, '[termination suspension] customer': 0b603de1
      531a0c34 384f87c4, '[termination] customer': dfe27509, '[termination] both': 95cb6dd4, '[termination ?at_will] -': e71e2441,
    '[termination at_will] provider': 325a15f7, '[discontinue ?suspension] customer': 1ca39a6b, '[cap] customer': 7e9b2d34,
    '[no_damages] customer': 42d78892, '[?no_damages] customer': a505c7f4 89f24d9d, '[no_warranty] customer': 99534bd3,
    '[indemnity] customer': 4723ee03, '[data_use] customer': 37f4a800, '[changes] customer': c1187bdf ef178e42,
    '[?changes] customer': b8f5bd83, '[data_loss] customer': ea16bde9 707824b9, '[?data_loss] customer': 27b60380,
    '[routine] customer': d35797a8 3eeecb5a, '[skip] -': e2fa4ca8 31ecb619}
rocket-master-terms-2022:
  provider: [Rocket]
  customer: []
  sentences: {'[term] -': 832a830e, '[renewal] customer': '41194865', '[price] customer': bb1a3705, '[uplift] customer': b7bbb72a,
    '[payment] customer': 901603cd 864bbad2 50c051b7, '[termination suspension] customer': 5bde13c4, '[termination] customer': 0cc61fc5
      efdaaa32 ecceb7fd, '[termination at_will] both': 4d11815f, '[suspension] customer': 70889a7c, '[cap cap_exception] customer': 769f95d9,
    '[cap_exception] both': 45a7f88d, '[cap_exception] customer': 5e894b52, '[cap_exception routine] both': b2092378,
    '[no_damages] customer': fa0bf0f4, '[?no_damages] customer': 4e9e3862 46b7544a, '[no_warranty] customer': 807d27ab
      10f9cd63, '[indemnity] customer': 8cc0b4c2 5f7eea8a, '[indemnity] provider': dea0edec b04cfb0a, '[indemnity] both': bf094740
      7a85b6b5, '[data_use] customer': 030349d2, '[changes denial] -': 59a9ca64, '[audit] customer': bfabdbf1, '[exit_fee] customer': 2b2b9ef6,
    '[skip] -': 9e106975 f8f54ce6 70be3851 41f6ed62 c3805abb 68eaf675 81de5bad c28c5822 263598b6 012169af 10845c04
      478be41e e9fd67f4}
tanuki-maintenance:
  provider: [TSI]
  customer: [Licensee]
  sentences: {'[term] -': ea3f5369, '[renewal denial ?term] -': cd019e68, '[skip] -': ac0ffd85}
winzip-eula:
  provider: [WinZip]
  customer: []
  sentences: {'[term renewal] customer': 360c5bc9, '[renewal] customer': d17a8b39, '[renewal ?payment ?term] customer': 5aba8c4d,
    '[no_refund] customer': b41a4b6f, '[cap] customer': ec853a71, '[cap_exception routine] both': e4ef4b18, '[no_damages] customer': 90b0aec3
      a0258ade 4a654500, '[?no_damages] customer': fc0ec139 55d46110, '[no_warranty] customer': c468dbb0, '[indemnity] customer': 39d3f64c,
    '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 660d4a4a 711ebf9d
      d0bdad52 26c394df a5f2c611, '[audit] customer': 00ad5af3, '[?audit] customer': e1594d0c, '[routine] customer': 44b7bf8f,
    '[skip] -': 50d7c27d 576e37f2 39e720cd 0ad94b28}
appfire-eula:
  provider: [Appfire, Licensor]
  customer: [Licensee]
  sentences: {'[renewal ?payment ?term] customer': 44004ff7, '[renewal denial ?term] -': ebccc5a4, '[price payment] customer': d272229d,
    '[no_refund] customer': 7b4e4092, '[termination] customer': 617f9f14 8145df8e, '[termination at_will] provider': 01adf47e,
    '[cap] customer': d72f210a, '[cap_exception no_damages] both': 1dea2ddf a10da59f, '[no_warranty] customer': 33e7e0ec,
    '[indemnity] customer': 0bbce61e af50b761, '[data_use] customer': 6b9cc433, '[data_use ?wide_data_use] customer': a4b29300
      9dff558f c1392c45, '[data_use denial] provider': 61efb718, '[?changes] customer': 4a6a8a14, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 3533de4c
      3aa940cf 63060f9b, '[audit] customer': 369ade88, '[?audit] customer': bfdd0a9f, '[routine] customer': 5c30f5b5
      b734ac1e, '[skip] -': 02dbcb77 8fe43392 63200ccb 821e557c fea21b06 ea25d09f}
atlassian-marketplace-tou:
  provider: [Atlassian]
  customer: []
  sentences: {'[price] customer': 7494b30a, '[no_refund] customer': f5c24fff, '[termination] customer': a3bcbae0,
    '[termination ?at_will] -': 295d079f, '[cap] customer': 76a5e7ae, '[no_damages] customer': db0c6417, '[no_warranty] customer': 455c1a94,
    '[indemnity] customer': 14e3aad6, '[data_use ?wide_data_use] customer': 77503fcc, '[data_use wide_data_use] customer': 1d9178ae,
    '[changes] customer': 52ef329a 0648a827, '[?changes] customer': f4ec2dbf, '[changes denial] -': c4737b97, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': '87652508',
    '[skip] -': b096530e b816c7b6 be5e245e 6f19f971}
gemini-api-additional-tos-2025:
  provider: [Google]
  customer: []
  sentences: {'[price] customer': de74caca, '[uplift] customer': 402cfc39, '[data_use] customer': 89b1eb11, '[data_use ?wide_data_use] customer': 4d8da046,
    '[data_use training denial] provider': ea454f25, '[?changes] customer': fb6d65db, '[routine] customer': 001f920e
      dcfaf04c 5a6f2dfa}
google-analytics-tos-2019:
  provider: [Google]
  customer: []
  sentences: {'[uplift] customer': 1ba4aa2b, '[no_refund data_loss] customer': 187bc35e, '[termination at_will] both': 6173e99c,
    '[cap] customer': 712f536c, '[no_damages] customer': 32db3487, '[indemnity] customer': 0027844e, '[data_use denial] provider': 49eee4d8,
    '[changes] customer': 3c5eea2b, '[?changes] customer': 5165e01d e7dc3438 8de1e212, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 164f309c,
    '[routine] customer': 2804ac09 cd1a2719}
bugsense-sdk:
  provider: [BugSense]
  customer: []
  sentences: {'[no_refund] customer': 3d390567 c017bdec, '[termination] customer': e30a0736 293214a7, '[termination ?at_will] -': 0c1f9ad5,
    '[termination at_will] provider': dbdbbe69, '[cap] customer': 53457d20, '[no_damages] customer': e03477b9, '[?no_damages] customer': b6e56746,
    '[no_warranty] customer': 40849f25, '[indemnity] customer': c15c782f, '[changes] customer': 85f21afe 37cc5314,
    '[?changes] customer': 8c1af335, '[changes denial] -': da79221b, '[routine] customer': c3ada70b 383aab77 3f27da50
      9aedc3ce}
liferay-marketplace-tos:
  provider: [Liferay]
  customer: []
  sentences: {'[no_refund] customer': fef24eae, '[discontinue ?suspension] customer': 82c5b7e5 1deaf220, '[no_damages] customer': da6a93b2,
    '[?no_damages] customer': c06245e3, '[no_warranty] customer': 89f2a44b, '[indemnity] customer': 0aef071d, '[data_use ?wide_data_use] customer': 36d8ee83
      4bd289e2 85b7ed4b, '[data_use wide_data_use] customer': d4d81dbe, '[changes] customer': fa2e05b5, '[?changes] customer': 3d25db07,
    '[skip] -': 6699d761 56112be3 d85fb8d1 13c9d057 f2f756fc 1585ac09}
adobe-general-tou:
  provider: [Adobe]
  customer: []
  sentences: {'[termination suspension] customer': 570c4ebe, '[termination] customer': eb470756, '[suspension] customer': f3d9f247
      cd78c120, '[discontinue ?suspension] customer': dfe3d113, '[cap] customer': '10929156', '[cap_exception ?routine] provider': 06d8e2aa,
    '[no_damages] customer': eebbb91a, '[?no_damages] customer': 71c1c5eb, '[no_warranty] customer': e59e082a, '[indemnity] customer': f6abbfe8
      ef709917 a1677f96, '[data_use] customer': 2535252c, '[data_use ?wide_data_use] customer': bb997977, '[data_return] provider': 21db3b32
      2e927a9c, '[audit] customer': 12f87127, '[skip] -': 68007270 760f7ede}
google-tos-2020:
  provider: [Google]
  customer: []
  sentences: {'[termination suspension] customer': 5cdfa112, '[cap] customer': 68ee7d92, '[cap_exception ?routine] provider': 1180a98b,
    '[no_damages] customer': bf42e0d9, '[indemnity] customer': 1d0eee1b, '[data_use ?wide_data_use] customer': 221d7d33
      456e8cce, '[changes] customer': 414733b9, '[?changes] customer': 3ef5c47f, '[data_return] provider': d6d4c29c,
    '[skip] -': 26cb61e9 8c8a5c84 bed22de5 5963f185}
ms-developer-services-agreement-2018-06:
  provider: [Microsoft]
  customer: []
  sentences: {'[termination suspension] customer': 12240366 2e8d2c31, '[termination] customer': e5f0f9c0, '[termination at_will] customer': 4d0ca244,
    '[termination at_will] provider': 48f95518, '[discontinue ?suspension] customer': 04a163cb, '[cap] both': 2610d5ca,
    '[cap_exception] both': 43a588cf, '[no_damages] both': 573de1bd, '[no_warranty] customer': 852ffdf1, '[indemnity] customer': a2da8682,
    '[indemnity] provider': 4123ec5e, '[data_use wide_data_use] customer': f3b31364, '[changes] customer': 4a207eab
      a779cf44, '[?data_loss] customer': 1c99cffa, '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 5f2fbfdc
      7e9e7273, '[audit] customer': f9cd5c8f, '[?audit] customer': fd041aed, '[skip] -': 964b9f73 1c2c7a8c}
nexb-eula-saas-1.1.0:
  provider: [nexB]
  customer: [Licensee]
  sentences: {'[termination] customer': '22662337', '[termination] both': 6fbfe3ce, '[termination ?at_will] -': 4d7af980
      923a9236, '[termination at_will] provider': f39d4e6d, '[discontinue ?suspension] customer': 1544624e, '[cap] customer': 432ce13c,
    '[no_damages] customer': e78b6dbe, '[no_warranty] customer': 429fc659, '[indemnity] provider': df1cf73d, '[data_use] customer': 84b9438d,
    '[changes] customer': ffc5af7f, '[?changes] customer': 0bd61893, '[changes denial] -': 44595cd8, '[data_return] provider': 0d3e482a,
    '[trial ?at_will ?termination ?term ?no_warranty ?no_damages ?discontinue ?renewal ?denial] -': 66c9764c, '[routine] customer': 0e58bb41,
    '[skip] -': fecc818c 11693478}
google-apis-tos-2021:
  provider: [Google]
  customer: []
  sentences: {'[termination ?at_will] -': e060fe0c, '[termination at_will discontinue] customer': 4d783a4a, '[suspension] customer': 21cc5f64,
    '[cap] customer': f75ab998, '[no_damages] customer': a2ecac3d, '[?no_damages] customer': 815b858b, '[no_warranty] customer': aa46b497,
    '[indemnity] customer': f7d2b9c4, '[data_use wide_data_use] customer': 642ba7ea, '[changes] customer': f8f601a6
      69ad50a9, '[?changes] customer': 709aaf94, '[routine] customer': 2bd204bc 25afe054, '[skip] -': da589fb1}
liferay-dxp-eula-2.0.0-2023-06:
  provider: [Liferay]
  customer: []
  sentences: {'[cap] customer': 585d339d, '[no_damages] customer': 89ba2852, '[no_warranty] customer': 0573731b,
    '[indemnity] customer': dff7ad72, '[ip_transfer] customer': 03b8712d, '[routine] customer': 1f456608, '[skip] -': 4e09e6ec}
