<mujoco model="wuji_left">
  <compiler angle="radian" />
  <worldbody>
    <body name="left_palm">
      <inertial pos="0.0522372 0.0093317 -0.0010483" mass="0.16914" fullinertia="5.89796e-05 9.52184e-05 0.000140502 -5.31523e-06 2.87802e-06 -1.63988e-06" />
      <geom type="box" size="0.01036 0.01828 0.03284" pos="0.04612 0.02205 -0.00081" quat="0.15371 0.68126 0.02757 -0.71519" />
      <geom type="box" size="0.00798 0.01671 0.02728" pos="0.07779 -0.00797 -0.00188" quat="0.06712 -0.67817 -0.00623 0.73181" />
      <geom type="capsule" size="0.01563" fromto="0.04296 -0.00388 -0.00062 0.01863 0.00384 -0.00106" />
      <geom type="capsule" size="0.00765" fromto="0.09316 0.01541 -0.00139 0.08407 0.04295 -0.00703" />
      <body name="left_finger1_link1" pos="0.0422765 -0.0104331 -0.0113519" quat="0.3888331 0.7073604 0.5483753 -0.2184824">
        <joint name="left_finger1_joint1" axis="0 1 0" range="0.0475 1.6033" armature="0.0005" />
        <inertial pos="-0.0024664 0.0012434 0.0077965" mass="0.0075" fullinertia="3.2001e-07 3.0001e-07 2.3001e-07 -2e-08 8.02823e-24 4e-08" />
        <body name="left_finger1_link2" pos="-0.0047549 0.0058191 0.014132" quat="0.6169554 0.0855901 -0.2908512 -0.7262547">
          <joint name="left_finger1_joint2" axis="0 -1 0" range="-0.1387 0.9324" armature="0.0005" />
          <inertial pos="0.0011659 1.47e-05 0.015656" mass="0.0248" fullinertia="2.76001e-06 2.81001e-06 6.8001e-07 2e-08 1e-08 2e-08" />
          <geom type="capsule" size="0.00746" fromto="0.00122 0.00021 0.03146 0.00097 0.00013 0.00275" />
          <site name="left_thumb_knuckle" pos="0 0 0" size="0.002" />
          <body name="left_finger1_link3" pos="0.0002667 0.0009915 0.034666" quat="0.5778521 -0.0212383 -0.0150031 0.8157271">
            <joint name="left_finger1_joint3" axis="0 1 0" range="-0.4642 1.5623" armature="0.0002" />
            <inertial pos="-0.0011232 1.57e-05 0.0130566" mass="0.0165" fullinertia="1.46001e-06 1.42001e-06 4.5001e-07 -2.87995e-22 -2e-08 2.05489e-22" />
            <geom type="capsule" size="0.00741" fromto="-0.00076 -3e-05 0.02641 -0.00113 0.0001 0.00248" />
            <site name="left_thumb_bend" pos="0 -2.91e-05 0" size="0.002" />
            <body name="left_finger1_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="left_finger1_joint4" axis="0 1 0" range="-0.4699 1.5568" armature="0.0002" />
              <inertial pos="-0.0011978 0.0002148 0.011378" mass="0.0206" fullinertia="2.56136e-06 2.60136e-06 7.80013e-07 3.11053e-13 1.41462e-07 -1.76817e-10" />
              <geom type="capsule" size="0.0075" fromto="-0.00122 0.00021 0.02557 -0.00107 0.00023 0.00266" />
              <site name="left_thumb_tip" pos="-0.00105 0.0002 0.0313" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_finger2_link1" pos="0.1061238 -0.0220495 -0.0047452" quat="0.6800024 0.1360578 0.7203616 0.0128101">
        <joint name="left_finger2_joint1" axis="0 1 0" range="-0.1585 1.5604" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003199" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 4.53447e-24 -3e-08 -3.91234e-24" />
        <site name="left_index_knuckle" pos="0 1.36e-05 0" size="0.002" />
        <body name="left_finger2_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="left_finger2_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="4e-07 0.0061575 0.020911" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 -2.39436e-22 -1.6e-07 3.59163e-23" />
          <geom type="capsule" size="0.0075" fromto="0 0.00557 0.04023 0 0.00633 0.00222" />
          <body name="left_finger2_link3" pos="0 0.00475 0.0436177" quat="0.7072016 0 0 -0.7070119">
            <joint name="left_finger2_joint3" axis="0 1 0" range="-0.4777 1.5485" armature="0.0002" />
            <inertial pos="-0.0011219 3.28e-05 0.0157188" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 -6.03759e-23 3e-08 3.2539e-24" />
            <geom type="capsule" size="0.00738" fromto="-0.00108 2e-05 0.02669 -0.00088 -4e-05 0.00296" />
            <site name="left_index_bend" pos="0 1.45e-05 0" size="0.002" />
            <body name="left_finger2_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="left_finger2_joint4" axis="0 1 0" range="-0.4683 1.5753" armature="0.0002" />
              <inertial pos="-0.0009587 0.0002166 0.007612" mass="0.01718" fullinertia="1.53641e-06 1.45672e-06 4.30323e-07 -2.39607e-12 1.50995e-07 -9.91579e-09" />
              <geom type="capsule" size="0.00731" fromto="-0.00145 0.00024 0.02057 -0.00062 0.0002 0.00285" />
              <site name="left_index_tip" pos="-0.0010521 0.0002109 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_finger3_link1" pos="0.1052865 2.1e-06 0" quat="0.6946998 0.013938 0.7189641 -0.0169875">
        <joint name="left_finger3_joint1" axis="0 1 0" range="-0.1644 1.5516" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003199" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 -1.49895e-26 -3e-08 -3.25256e-27" />
        <site name="left_middle_knuckle" pos="0 -2.1e-06 0" size="0.002" />
        <body name="left_finger3_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="left_finger3_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="4e-07 0.0061575 0.020911" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 -3.20581e-23 -1.6e-07 -1.46943e-22" />
          <geom type="capsule" size="0.0075" fromto="0 0.00558 0.04026 0 0.00629 0.0025" />
          <body name="left_finger3_link3" pos="0 0.00475 0.0436177" quat="0.7072016 0 0 -0.7070119">
            <joint name="left_finger3_joint3" axis="0 1 0" range="-0.4739 1.5512" armature="0.0002" />
            <inertial pos="-0.0011219 3.28e-05 0.0157188" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 -4.28221e-26 3e-08 -6.6713e-29" />
            <geom type="capsule" size="0.00739" fromto="-0.00106 -2e-05 0.02674 -0.00088 3e-05 0.00291" />
            <site name="left_middle_bend" pos="0 -1.2e-06 0" size="0.002" />
            <body name="left_finger3_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="left_finger3_joint4" axis="0 1 0" range="-0.4684 1.5745" armature="0.0002" />
              <inertial pos="-0.0009584 0.0002143 0.007612" mass="0.01718" fullinertia="1.53641e-06 1.45672e-06 4.3032e-07 -1.35063e-11 1.50941e-07 -9.52302e-09" />
              <geom type="capsule" size="0.00733" fromto="-0.00149 0.00017 0.02053 -0.00054 0.00024 0.00271" />
              <site name="left_middle_tip" pos="-0.0010504 0.0002027 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_finger4_link1" pos="0.1007998 0.021382 -0.0022495" quat="0.6918762 -0.0353877 0.7211478 0.0009586">
        <joint name="left_finger4_joint1" axis="0 1 0" range="-0.1554 1.5585" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003199" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 -1.40718e-24 -3e-08 4.02211e-24" />
        <site name="left_ring_knuckle" pos="0 -7.13e-05 0" size="0.002" />
        <body name="left_finger4_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="left_finger4_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="4e-07 0.0061575 0.020911" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 2.81329e-22 -1.6e-07 1.3511e-22" />
          <geom type="capsule" size="0.0075" fromto="0 0.00562 0.04039 0 0.00632 0.00234" />
          <body name="left_finger4_link3" pos="0 0.00475 0.0436177" quat="0.7072016 0 0 -0.7070119">
            <joint name="left_finger4_joint3" axis="0 1 0" range="-0.4765 1.5487" armature="0.0002" />
            <inertial pos="-0.0011219 3.28e-05 0.0157188" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 -1.65543e-23 3e-08 -1.16952e-23" />
            <geom type="capsule" size="0.00737" fromto="-0.00105 -6e-05 0.02674 -0.00095 2e-05 0.00309" />
            <site name="left_ring_bend" pos="0 -7.05e-05 0" size="0.002" />
            <body name="left_finger4_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="left_finger4_joint4" axis="0 1 0" range="-0.4777 1.5634" armature="0.0002" />
              <inertial pos="-0.0009583 0.0002132 0.007612" mass="0.01718" fullinertia="1.53642e-06 1.45672e-06 4.3032e-07 -1.83788e-11 1.50924e-07 -9.34992e-09" />
              <geom type="capsule" size="0.00731" fromto="-0.00146 0.00022 0.0206 -0.00055 0.00017 0.00268" />
              <site name="left_ring_tip" pos="-0.00105 0.0002026 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_finger5_link1" pos="0.0909683 0.0421015 -0.0064671" quat="0.6854619 -0.1136394 0.7191797 0.0029443">
        <joint name="left_finger5_joint1" axis="0 1 0" range="-0.1626 1.5585" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003198" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 -8.15083e-25 -3e-08 2.38039e-24" />
        <site name="left_little_knuckle" pos="0 -5.1e-06 0" size="0.002" />
        <body name="left_finger5_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="left_finger5_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="4e-07 0.0061575 0.020911" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 2.53014e-22 -1.6e-07 -1.83265e-22" />
          <geom type="capsule" size="0.0075" fromto="0 0.00554 0.04008 0 0.00635 0.0023" />
          <body name="left_finger5_link3" pos="0 0.00475 0.0436177" quat="0.7072016 0 0 -0.7070119">
            <joint name="left_finger5_joint3" axis="0 1 0" range="-0.4768 1.549" armature="0.0002" />
            <inertial pos="-0.0011219 3.28e-05 0.0157189" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 8.84119e-23 3e-08 -6.23897e-24" />
            <geom type="capsule" size="0.00737" fromto="-0.00107 -6e-05 0.02671 -0.00081 6e-05 0.00296" />
            <site name="left_little_bend" pos="0 -4.3e-06 0" size="0.002" />
            <body name="left_finger5_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="left_finger5_joint4" axis="0 1 0" range="-0.4683 1.5735" armature="0.0002" />
              <inertial pos="-0.0009584 0.0002142 0.007612" mass="0.01718" fullinertia="1.53642e-06 1.45673e-06 4.3032e-07 -1.38809e-11 1.5094e-07 -9.50973e-09" />
              <geom type="capsule" size="0.0073" fromto="-0.00142 0.0002 0.02062 -0.00067 0.00018 0.00259" />
              <site name="left_little_tip" pos="-0.0010504 0.000201 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="left_palm" body2="left_finger2_link2" />
    <exclude body1="left_palm" body2="left_finger3_link2" />
    <exclude body1="left_palm" body2="left_finger4_link2" />
    <exclude body1="left_palm" body2="left_finger5_link2" />
    <exclude body1="left_finger2_link2" body2="left_finger3_link2" />
    <exclude body1="left_finger2_link2" body2="left_finger3_link3" />
    <exclude body1="left_finger2_link3" body2="left_finger3_link2" />
    <exclude body1="left_finger2_link3" body2="left_finger3_link3" />
    <exclude body1="left_finger4_link3" body2="left_finger5_link3" />
  </contact>
  <actuator>
    <position name="left_finger1_joint1" joint="left_finger1_joint1" kp="0.408447" kv="0.020882" ctrlrange="0.0475 1.6033" forcerange="-0.4452 0.4452" />
    <position name="left_finger1_joint2" joint="left_finger1_joint2" kp="0.68586" kv="0.0306109" ctrlrange="-0.1387 0.9324" forcerange="-0.4259 0.4259" />
    <position name="left_finger1_joint3" joint="left_finger1_joint3" kp="0.239111" kv="0.0101815" ctrlrange="-0.4642 1.5623" forcerange="-0.1888 0.1888" />
    <position name="left_finger1_joint4" joint="left_finger1_joint4" kp="0.207361" kv="0.00909699" ctrlrange="-0.4699 1.5568" forcerange="-0.1468 0.1468" />
    <position name="left_finger2_joint1" joint="left_finger2_joint1" kp="0.373522" kv="0.0188227" ctrlrange="-0.1585 1.5604" forcerange="-0.6188 0.6188" />
    <position name="left_finger2_joint2" joint="left_finger2_joint2" kp="0.455924" kv="0.0197982" ctrlrange="-0.37 0.37" forcerange="-0.1822 0.1822" />
    <position name="left_finger2_joint3" joint="left_finger2_joint3" kp="0.243684" kv="0.010477" ctrlrange="-0.4777 1.5485" forcerange="-0.2251 0.2251" />
    <position name="left_finger2_joint4" joint="left_finger2_joint4" kp="0.18027" kv="0.00824021" ctrlrange="-0.4683 1.5753" forcerange="-0.217 0.217" />
    <position name="left_finger3_joint1" joint="left_finger3_joint1" kp="0.368709" kv="0.0184862" ctrlrange="-0.1644 1.5516" forcerange="-0.6494 0.6494" />
    <position name="left_finger3_joint2" joint="left_finger3_joint2" kp="0.416425" kv="0.0180329" ctrlrange="-0.37 0.37" forcerange="-0.1827 0.1827" />
    <position name="left_finger3_joint3" joint="left_finger3_joint3" kp="0.222186" kv="0.0095922" ctrlrange="-0.4739 1.5512" forcerange="-0.2078 0.2078" />
    <position name="left_finger3_joint4" joint="left_finger3_joint4" kp="0.194276" kv="0.00915299" ctrlrange="-0.4684 1.5745" forcerange="-0.2018 0.2018" />
    <position name="left_finger4_joint1" joint="left_finger4_joint1" kp="0.357182" kv="0.0183766" ctrlrange="-0.1554 1.5585" forcerange="-0.6389 0.6389" />
    <position name="left_finger4_joint2" joint="left_finger4_joint2" kp="0.429773" kv="0.018677" ctrlrange="-0.37 0.37" forcerange="-0.1832 0.1832" />
    <position name="left_finger4_joint3" joint="left_finger4_joint3" kp="0.249302" kv="0.0105951" ctrlrange="-0.4765 1.5487" forcerange="-0.2249 0.2249" />
    <position name="left_finger4_joint4" joint="left_finger4_joint4" kp="0.228503" kv="0.0099176" ctrlrange="-0.4777 1.5634" forcerange="-0.2044 0.2044" />
    <position name="left_finger5_joint1" joint="left_finger5_joint1" kp="0.365533" kv="0.018617" ctrlrange="-0.1626 1.5585" forcerange="-0.6441 0.6441" />
    <position name="left_finger5_joint2" joint="left_finger5_joint2" kp="0.413931" kv="0.0187322" ctrlrange="-0.37 0.37" forcerange="-0.1798 0.1798" />
    <position name="left_finger5_joint3" joint="left_finger5_joint3" kp="0.227294" kv="0.00951005" ctrlrange="-0.4768 1.549" forcerange="-0.2384 0.2384" />
    <position name="left_finger5_joint4" joint="left_finger5_joint4" kp="0.196472" kv="0.0090173" ctrlrange="-0.4683 1.5735" forcerange="-0.1866 0.1866" />
  </actuator>
</mujoco>
